const LABEL_LINE = /^<!-- consensus:(\S+)\s*$/;

export interface Block {
  label: string;
  /** `undefined` if the block does not hold JSON. */
  value: unknown;
}

/** JSON that can neither end the comment around it nor start another. */
export function safeJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /<(?=!--)|(?<=--!?)>|[\u007f-\u009f\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function block(label: string, value: object): string {
  return `<!-- consensus:${label}\n${safeJson(value, 2)}\n-->`;
}

/** The `<!-- consensus:… -->` blocks of a document, which must have LF line endings. */
export function blocksIn(document: string): Block[] {
  const blocks: Block[] = [];
  let open: { label: string; lines: string[] } | undefined;
  for (const line of document.split('\n')) {
    if (!open) {
      const label = LABEL_LINE.exec(line)?.[1];
      if (label !== undefined) open = { label, lines: [] };
    } else if (line.trimEnd() === '-->') {
      blocks.push({ label: open.label, value: parse(open.lines.join('\n')) });
      open = undefined;
    } else open.lines.push(line);
  }
  return open ? [...blocks, { label: open.label, value: undefined }] : blocks;
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
