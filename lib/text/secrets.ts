// The one redaction step. Masking keeps the length, so sizes and offsets hold for the masked text too.

export const MASK = "•";

/** A lone mask character is a bullet. */
export const hasMaskedSecret = (text: string): boolean => text.includes(MASK.repeat(4));

/** Shorter values are too likely to be ordinary words to be masked wherever they occur. */
const MIN_LITERAL_CHARS = 8;

const SECRET_WORD = "api[_-]?key|access[_-]?key|secret[_-]?key|private[_-]?key|secret|token|passw(?:or)?d|passphrase";

/** In each pattern, group 1 stays readable and the rest of the match is masked. Every repeat runs in linear time. */
const SHAPES = [
  /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----)(?:[^-]|-(?!----)){1,16000}/,
  /\b(sk-|[sr]k_(?:live|test)_|xai-|gsk_|pplx-|nvapi-|tvly-|hf_|r8_|npm_|ntn_|glpat-)(?=[\w-]{0,40}[\dA-Z])[\w-]{16,}/,
  /\b(gh[pousr]_|github_pat_|AIza|ya29\.|GOCSPX-|xox[abeprs]-|xapp-)[\w-]{16,}/,
  /\b(AKIA|ASIA|LTAI|AKID)[A-Za-z\d]{12,}/,
  /(?<![\w-])(eyJ)[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
  /(?<!\d)(\d{6,12}:)[\w-]{35,}/,
  /\b([Bb]earer +)(?=[\w.~+/-]{0,40}[\d_A-Z-])[\w.~+/=-]{12,}/,
  /(\b[Aa]uthorization["']?: *["']?(?:Basic|Token|Bot) +)[\w.+/=-]{8,}/,
  /(:\/\/[^\s:/@"']{0,100}:)[^\s/@"']{1,200}(?=@)/,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/|\/bot\/v2\/hook\/)[\w/-]{16,}/,
];
const BY_SHAPE = new RegExp(SHAPES.map((shape) => shape.source).join("|"), "g");

const BY_LABEL = new RegExp(
  [
    `((?:${SECRET_WORD}|密码|密钥|令牌|口令)(?:\\\\?["'\`]|\\*\\*)? {0,3}[:=：](?:\\*\\*)? {0,3}(?:\\\\?["'\`])?)`,
    `(--[a-z-]{0,20}(?:${SECRET_WORD}) +["']?)`,
    "([?&](?:key|sig|signature|auth)=)",
  ]
    // A value is printable ASCII without quotes and separators; `$NAME` only refers to a secret.
    .map((label) => `${label}(?![$=])[!#-%(-+\\--:=?-[\\]-_a-z|~]{6,}`)
    .join("|"),
  "gi",
);

const hide = (text: string): string => text.replace(/[^\r\n]/g, MASK);

function hideAfterLabel(match: string, ...groups: unknown[]): string {
  const label = String(groups.find((group) => group !== undefined));
  return label + hide(match.slice(label.length));
}

/** `known` holds literal secrets, such as `secretsIn(config)`, which are masked whatever their shape. */
export function maskSecrets(text: string, known: readonly string[] = []): string {
  let masked = text;
  for (const secret of known) if (masked.includes(secret)) masked = masked.replaceAll(secret, hide(secret));
  return masked.replace(BY_SHAPE, hideAfterLabel).replace(BY_LABEL, hideAfterLabel);
}

const SECRET_KEY = new RegExp(
  `(?:${SECRET_WORD}|credentials?|authorization|cookie|(?:encrypt|signing|aes|app|auth|license)[_-]?key|^key|^pass|serviceAccount|webhookUrl)s?$`,
  "i",
);
/** Every string below these keys may be a secret, whatever its own name. */
const SECRET_CONTAINER = /^(env|vars|headers|extraHeaders)$/;
const inContainer = (path: readonly string[]): boolean =>
  path.slice(0, -1).some((parent, index) => SECRET_CONTAINER.test(parent) && path[index - 1] !== "servers");
const REFERENCE = /^(?:Bearer )?\$\{[A-Z_][A-Z\d_]*\}$/;
const LOOKS_RANDOM = /^(?=.*\d)(?=.*[a-z])[\w+=-]{20,}$/i;
/** Packages, paths and subcommands have no capital, no digit, or a separator. */
const LOOKS_LIKE_PASSWORD = /^(?=.*[A-Z])(?=.*\d)[^-\s/\\.:=$][^\s/\\.:=]{7,}$/;
const MODEL_KEY = /^(model|primary|fallbacks|id)$/;

/** Keeps the host and ordinary path segments of a URL. */
function maskUrl(url: string): string {
  return url
    .replace(/(?<=:\/\/)[^/@]+(?=@)/, hide)
    .replace(/(?<=[?&][^=&]{1,100}=)[^&]+/g, hide)
    .replace(/(?<=[^/]\/)[^/?]+/g, (segment) => (LOOKS_RANDOM.test(segment) ? hide(segment) : segment));
}

function maskArgument(argument: string, previous: unknown): string {
  const afterSecretFlag =
    typeof previous === "string" && /^-(H$|.*(key|token|secret|pass|auth|header))/i.test(previous);
  if (afterSecretFlag && !previous.includes("=") && !argument.startsWith("-")) return hide(argument);
  if (LOOKS_LIKE_PASSWORD.test(argument)) return hide(argument);
  // `-p` is as often a port or a package as a password.
  if (/^-[pkt]$/.test(String(previous)) && /^(?=.*\d)(?=.*[a-z])[^-/@:][^/:]*$/i.test(argument)) return hide(argument);
  if (LOOKS_RANDOM.test(argument) && !argument.startsWith("-")) return hide(argument);
  return argument.replace(/(?<=^(?:[A-Z][A-Z\d_]*|--[\w-]*(?:key|auth|header))=).+/s, hide);
}

function maskString(text: string, path: readonly string[], previous: unknown): string {
  if (REFERENCE.test(text)) return text;
  const key = path.at(-1) ?? "";
  if (inContainer(path) || SECRET_KEY.test(key)) return hide(text);
  if (/^[a-z][a-z\d+]{1,20}:\/\/\S+$/i.test(text)) return maskSecrets(maskUrl(text));
  return maskSecrets(key === "args" ? maskArgument(text, previous) : text);
}

type Visit = (text: string, path: readonly string[], previous: unknown) => string;

/** An array's items have the array's own path. */
function mapStrings(value: unknown, path: readonly string[], visit: Visit, previous?: unknown): unknown {
  if (typeof value === "string") return visit(value, path, previous);
  if (Array.isArray(value)) return value.map((item, index) => mapStrings(item, path, visit, value[index - 1]));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, [...path, key], visit)]));
}

/** A copy of a config, or of the part of one at `path`, with secrets masked. `${NAME}` references stay. */
export function redactConfig<T>(config: T, path: readonly string[] = []): T {
  const known = secretsIn(config, path);
  return mapStrings(config, path, (text, at, previous) => maskSecrets(maskString(text, at, previous), known)) as T;
}

/** The literal secrets in a config, longest first, for `maskSecrets`. Never store them. */
export function secretsIn(config: unknown, path: readonly string[] = []): string[] {
  const found = new Set<string>();
  const names = new Set<string>();
  mapStrings(config, path, (text, at, previous) => {
    for (const key of at) names.add(key);
    if (MODEL_KEY.test(at.at(-1) ?? "") && !inContainer(at)) names.add(text).add(text.slice(text.indexOf("/") + 1));
    // Paths and plain words in `env` are hidden in the config, but are no reason to blank them in other text.
    const ordinary =
      inContainer(at) && !SECRET_KEY.test(at.at(-1) ?? "") && /^([/~.]|[A-Za-z]:\\|[a-z]+(\/[a-z_]+)?$)/i.test(text);
    if (ordinary) return text;
    for (const run of maskString(text, at, previous).matchAll(new RegExp(`${MASK}+`, "g"))) {
      const secret = text.slice(run.index, run.index + run[0].length).replace(/^Bearer /, "");
      if (secret.length >= MIN_LITERAL_CHARS && !secret.includes(MASK)) found.add(secret);
    }
    return text;
  });
  // Local providers take a dummy key, often their own name, and a server's `env` may name the agent's model.
  return [...found].filter((secret) => !names.has(secret)).sort((a, b) => b.length - a.length);
}
