import { createStore } from "./store.ts";

const ITEM = "gistql-key";

/** The API key, which is kept for this tab only, and whether the server has refused it or the lack of one. */
export const access = createStore({ key: sessionStorage.getItem(ITEM) ?? "", isRefused: false });

export function setKey(key: string): void {
  if (key) sessionStorage.setItem(ITEM, key);
  else sessionStorage.removeItem(ITEM);
  access.set({ key, isRefused: false });
}

/** As fetch, but with the key unless the request has one of its own. */
export const fetchWithKey: typeof fetch = async (url, init) => {
  const headers = new Headers(init?.headers);
  if (headers.has("authorization")) return fetch(url, init);
  const { key } = access.get();
  if (key) headers.set("authorization", `Bearer ${key}`);
  const response = await fetch(url, { ...init, headers });
  if (response.status === 401 && key === access.get().key) access.set({ key, isRefused: true });
  return response;
};
