/** The end of every command's help. */
export const example = (command: string) => `\nExample:\n  gistql ${command}`;
