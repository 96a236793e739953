// Writes a llama model of one layer as a GGUF file. Its weights are random, but for a few that make
// it say PONG and stop, or close whatever a grammar has opened. Each character is one token.
import fs from 'node:fs';

const WIDTH = 64;
const ALIGNMENT = 32;
const [U32, I32, F32, STRING, ARRAY] = [4, 5, 6, 8, 9];
const TEMPLATE = '{% for message in messages %}{{ message.content }}\n{% endfor %}>';

const bytes = (Type, ...values) => Buffer.from(Type.from(values).buffer);
const u32 = (value) => bytes(Uint32Array, value);
const u64 = (value) => bytes(BigUint64Array, BigInt(value));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const padding = (length) => Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);
const range = (length, each) => Array.from({ length }, (_, index) => each(index));
const ENCODERS = {
  [U32]: u32,
  [I32]: (value) => bytes(Int32Array, value),
  [F32]: (value) => bytes(Float32Array, value),
  [STRING]: string,
};

/** Each with its type: 1 is normal, 2 unknown, 3 control and 6 a byte. */
const TOKENS = [
  ['<unk>', 2],
  ['<s>', 3],
  ['</s>', 3],
  ...range(256, (byte) => [`<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`, 6]),
  ...range(94, (index) => [String.fromCharCode(33 + index), 1]),
  ['▁', 1],
  ['PONG', 1],
];

function metadata(context) {
  return [
    ['general.architecture', STRING, 'llama'],
    ['general.file_type', U32, 0],
    ['llama.context_length', U32, context],
    ['llama.embedding_length', U32, WIDTH],
    ['llama.feed_forward_length', U32, WIDTH],
    ['llama.block_count', U32, 1],
    ['llama.attention.head_count', U32, 1],
    ['llama.attention.head_count_kv', U32, 1],
    ['llama.attention.layer_norm_rms_epsilon', F32, 1e-5],
    ['tokenizer.ggml.model', STRING, 'llama'],
    ['tokenizer.ggml.tokens', STRING, TOKENS.map(([text]) => text)],
    ['tokenizer.ggml.scores', F32, TOKENS.map(() => 0)],
    ['tokenizer.ggml.token_type', I32, TOKENS.map(([, type]) => type)],
    ['tokenizer.ggml.bos_token_id', U32, 1],
    ['tokenizer.ggml.eos_token_id', U32, 2],
    ['tokenizer.chat_template', STRING, TEMPLATE],
  ].map(([key, type, value]) => {
    const encode = ENCODERS[type];
    const parts = Array.isArray(value)
      ? [u32(ARRAY), u32(type), u64(value.length), ...value.map((item) => encode(item))]
      : [u32(type), encode(value)];
    return Buffer.concat([string(key), ...parts]);
  });
}

/** A token's first number is always 1, and its second says whether it is PONG. */
function tensors(stops) {
  let seed = 1;
  const random = () => ((seed = (seed * 48271) % 2147483647) / 2147483647 - 0.5) / 100;
  const row = (...first) => range(WIDTH, (index) => first[index] ?? random());
  const liking = { PONG: [16, stops ? -24 : 0], '</s>': [stops ? 13 : -9], '"': [10] };
  Object.assign(liking, { '}': [7], ']': [7], ',': [4] });
  const ones = [range(WIDTH, () => 1)];
  const layer = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  return [
    ['token_embd', TOKENS.map(([text]) => row(1, text === 'PONG' ? 1 : 0))],
    ['output', TOKENS.map(([text]) => row(...(liking[text] ?? [])))],
    ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => [name, ones]),
    ...layer.map((name) => [`blk.0.${name}`, range(WIDTH, () => row())]),
  ];
}

/** With `stops: false` the model says PONG for ever. */
export function writeTinyModel(file, { context, stops = true }) {
  const [fields, all] = [metadata(context), tensors(stops)];
  const head = [Buffer.from('GGUF'), u32(3), u64(all.length), u64(fields.length), ...fields];
  const data = [];
  let offset = 0;
  for (const [name, rows] of all) {
    const shape = rows.length === 1 ? [WIDTH] : [WIDTH, rows.length];
    head.push(string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset));
    data.push(Buffer.from(Float32Array.from(rows.flat()).buffer));
    offset += data.at(-1).length;
  }
  const header = Buffer.concat(head);
  fs.writeFileSync(file, Buffer.concat([header, padding(header.length), ...data]));
  return file;
}
