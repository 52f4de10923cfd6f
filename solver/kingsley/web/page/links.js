// A link such as ?seed=617&rules=pysol opens that deal.

import { request } from "./api.js";

/** Returns the id of its game, or null if the address names no seed. A reload must not deal it again. */
export async function beginLinkedDeal() {
  const address = new URL(location);
  const query = address.searchParams;
  if (!query.has("seed")) return null;
  const rules = query.get("rules")?.replaceAll(" ", "+"); // In an address, a plus sign stands for a space.
  const wish = { seed: query.get("seed"), game: query.get("game"), rules };
  const begun = await request("new/link", wish).finally(() => {
    for (const name of Object.keys(wish)) query.delete(name);
    history.replaceState(null, "", address);
  });
  return begun.id;
}
