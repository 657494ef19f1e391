import { serviceOver } from "../../support/encoder-service.ts";
import { openAllowing, tinyModel } from "../../support/tiny-models.ts";

export const TINY = "local/bert";

/** An encoder service that has only a tiny model, so that a server starts with no model to load. */
export async function tinyService() {
  const { encoder } = await openAllowing([tinyModel("bert")]);
  const tiny = { models: encoder.models.filter(({ name }) => name === TINY), encode: encoder.encode.bind(encoder) };
  const service = await serviceOver(tiny);
  return {
    ...service,
    env: { GISTQL_ENCODER_URL: service.url },
    restart: () => serviceOver(tiny, { port: service.port }),
  };
}
