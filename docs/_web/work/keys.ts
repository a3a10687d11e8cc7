/** The book's own keys in localStorage, which other sites on the same host share. */
export const STORAGE_NAME = document.querySelector<HTMLMetaElement>(
  'meta[name="book-storage"]',
)!.content;

/** Undefined if storage is blocked or full. Even to name localStorage can throw. */
export function attempt<Result>(action: (storage: Storage) => Result): Result | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

export const getItem = (key: string): string | null =>
  attempt((storage) => storage.getItem(`${STORAGE_NAME}:${key}`)) ?? null;

/** Null removes the key. False if the storage refuses. */
export const setItem = (key: string, value: string | null): boolean =>
  !!attempt((storage) => {
    if (value === null) storage.removeItem(`${STORAGE_NAME}:${key}`);
    else storage.setItem(`${STORAGE_NAME}:${key}`, value);
    return true;
  });
