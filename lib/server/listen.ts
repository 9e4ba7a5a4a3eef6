import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { UserError } from "../text/text";

const NO_IPV6 = ["EADDRNOTAVAIL", "EAFNOSUPPORT"];

async function listenOn(address: string, port: number, listener: RequestListener): Promise<Server> {
  // No time limit, because a dropped backup can take long through a tunnel.
  const server = createServer({ requestTimeout: 0 }, listener);
  await once(server.listen(port, address), "listening");
  return server;
}

/** Listens on both addresses of `localhost`, so that no other program can take the one a browser tries first. */
export async function listenOnLoopback(wantedPort: number, listener: RequestListener) {
  const servers: Server[] = [];
  const close = () => {
    for (const server of servers) server.close().closeAllConnections();
  };
  let port = wantedPort;
  try {
    const first = await listenOn("127.0.0.1", port, listener);
    servers.push(first);
    port = (first.address() as AddressInfo).port;
    servers.push(await listenOn("::1", port, listener));
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (servers.length === 0 || !NO_IPV6.includes(code)) {
      close();
      throw portError(code, port) ?? error;
    }
  }
  return { port, close };
}

function portError(code: string, port: number): UserError | undefined {
  if (code === "EADDRINUSE") {
    return new UserError({
      en: `Port ${port} is in use. If Clawback is already running, open http://localhost:${port}; otherwise choose another with --port.`,
      zh: `端口 ${port} 已被占用。如果 Clawback 已在运行，请打开 http://localhost:${port}；否则请用 --port 换一个端口。`,
    });
  }
  if (code === "EACCES") {
    return new UserError({
      en: `The system does not allow port ${port}. Choose another with --port.`,
      zh: `系统不允许使用端口 ${port}。请用 --port 换一个端口。`,
    });
  }
}
