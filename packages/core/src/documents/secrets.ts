const REDACTED = '[redacted]';
const SECRET_NAME =
  /(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|PLENUM_STORE)(?:_|$)/i;
/** A shorter secret is a placeholder, and scrubbing it would damage ordinary words. */
export const SHORTEST_SECRET = 8;

/** Keys whose form gives them away. */
const KEY_FORMS = [
  /\bsk-[\w-]{20,}/g,
  /\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,})/g,
  /\bglpat-[\w-]{20,}/g,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /\bAIza[\w-]{35}/g,
  /\bxox[abprs]-[\w-]{10,}/g,
  /\bnpm_[A-Za-z0-9]{36}/g,
  /\b[rs]k_live_[A-Za-z0-9]{16,}/g,
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----(?:[^-]|-(?!----)){0,20000}(?:-----END [A-Z ]{0,30}-----)?/g,
  /(?<=\bAuthorization: (?:Bearer|Basic|token) )[\w.~+/=-]{16,}/gi,
];
/** Scrubbed, but ignored by `holdsSecret`, because documentation is full of made-up passwords. */
const PASSWORD_IN_URL = /(?<=:\/\/[^\s:/@]{1,100}:)[^\s@/${<]{3,200}(?=@)/g;

/** Whether a text contains a key or token of a known form. */
export function holdsSecret(text: string): boolean {
  return KEY_FORMS.some((form) => text.search(form) !== -1);
}

/** Replaces obvious secrets, and the values in `known`, with a mark. */
export function scrubSecrets(text: string, known: readonly string[] = []): string {
  const withoutKnown = known.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
  return [...KEY_FORMS, PASSWORD_IN_URL].reduce(
    (rest, form) => rest.replace(form, REDACTED),
    withoutKnown,
  );
}

/** The values of the variables whose names mark them as secret, longest first. */
export function secretsIn(env: Readonly<Record<string, string | undefined>>): string[] {
  return Object.entries(env)
    .flatMap(([name, value = '']) =>
      SECRET_NAME.test(name) && value.length >= SHORTEST_SECRET && !value.startsWith('/')
        ? [value]
        : [],
    )
    .sort((a, b) => b.length - a.length);
}
