/** A reply to a choice is the keys of its chosen options, one to a line, in sorted order. */
export const replyOf = (keys: string[]) => keys.toSorted().join("\n");

export const keysIn = (reply: string) => reply.split("\n");

/** The words of the chosen options or, if any is not among those given, the reply itself. */
export function inWords(reply: string, options: [key: string, words: string][]): string {
  const keys = keysIn(reply);
  const chosen = options.filter(([key]) => keys.includes(key));
  return chosen.length === keys.length ? chosen.map(([, words]) => words).join("\n") : reply;
}
