// The pages for a request that is turned away. They hold nothing from the request.
import type { ServerResponse } from "node:http";
import { LANGUAGE_TAGS } from "../text/format";
import type { Locale } from "../text/text";

const REFUSALS = {
  signedOut: {
    status: 401,
    title: { en: "Sign in from your terminal", zh: "请从终端登录" },
    body: {
      en: `<p>Clawback can read your agent's history and change its config, so it lets in only you.</p>
<p>Open the link that it printed when it started. It ends in <code>/?key=…</code>. After that, this address works in this browser.</p>
<p>Lost the link? Stop Clawback and start it again.</p>`,
      zh: `<p>Clawback 能读取智能体的历史记录并修改其配置，所以只允许你本人访问。</p>
<p>请打开它启动时在终端输出的链接，链接以 <code>/?key=…</code> 结尾。之后在这个浏览器里就能直接访问本地址。</p>
<p>找不到链接？停止 Clawback 后重新启动即可。</p>`,
    },
  },
  foreign: {
    status: 403,
    title: { en: "Clawback answers only on localhost", zh: "Clawback 只接受本机访问" },
    body: {
      en: `<p>This request came through another address or from another site.</p>
<p>To reach Clawback on a server, open a tunnel with <code>ssh -L 4646:localhost:4646 you@server</code> and use the link that it printed.</p>`,
      zh: `<p>这个请求来自其他地址或其他网站。</p>
<p>要访问服务器上的 Clawback，请先用 <code>ssh -L 4646:localhost:4646 you@server</code> 建立隧道，再打开它输出的链接。</p>`,
    },
  },
};

export type Refusal = keyof typeof REFUSALS;

const STYLE = `:root{color-scheme:light dark;background:Canvas;color:CanvasText;font:15px/1.6 system-ui,sans-serif}
body{display:grid;place-items:center;min-height:90vh;margin:0 1.5rem}
main{max-width:30rem}h1{font-size:1.5rem;letter-spacing:-.02em}
code{background:#8882;border-radius:4px;padding:2px 6px;font-size:13px}`;

export function refuse(response: ServerResponse, reason: Refusal, locale: Locale): void {
  const { status, title, body } = REFUSALS[reason];
  response.writeHead(status, { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" });
  response.end(`<!doctype html><html lang="${LANGUAGE_TAGS[locale]}"><meta name="viewport" content="width=device-width">
<title>${title[locale]} · Clawback</title><style>${STYLE}</style><main><h1>${title[locale]}</h1>${body[locale]}</main></html>`);
}
