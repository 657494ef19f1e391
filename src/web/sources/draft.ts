import { createStore } from "../api/store.ts";

/** The text in the paste box. The box is replaced as documents come and go, and the text must outlive it. */
export const draft = createStore("");
