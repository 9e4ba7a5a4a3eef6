// Plain JavaScript, because an installed copy loads this file too and has no compiler.

/** @type {import("next").NextConfig} */
export default {
  distDir: process.env.CLAWBACK_NEXT_DIR || ".next",
  agentRules: false,
  devIndicators: false,
  poweredByHeader: false,
  compress: false,
  images: { unoptimized: true },
  // `npm test` checks types; a user's first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // The upgrade reminder asks the network, and preloading every route delays the first page.
  experimental: { agentUpgrade: false, preloadEntriesOnStart: false },
  serverExternalPackages: [
    "@libsql/client",
    "@modelcontextprotocol/sdk",
    "@pydantic/genai-prices",
    "gpt-tokenizer",
    "tar",
    "write-file-atomic",
    "yauzl",
  ],
};
