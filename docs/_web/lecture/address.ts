/** The parameters of a query that belong to one figure. */
export const settingsOf = (figure: string, query: URLSearchParams): [string, string][] =>
  [...query].filter(([key]) => key.startsWith(`${figure}.`));

/** An address with the figure's present settings, and no other figure's. */
export function withSettings(figure: string, address: string): string {
  const link = new URL(address, location.href);
  link.search = String(
    new URLSearchParams(settingsOf(figure, new URLSearchParams(location.search))),
  );
  return link.href;
}
