import { webAddress } from "./format.ts";

/** A document's name, as a link if it has a web address. */
export function LinkedName({ name, url }: { name: string; url?: string | null }) {
  const address = webAddress(url);
  if (!address) return <bdi>{name}</bdi>;
  return (
    <a href={address} target="_blank" rel="noreferrer">
      <bdi>{name}</bdi>
    </a>
  );
}
