// The JSON Schemas in `tools/list`. Every byte of them can end up in an agent's context.
import { z } from "zod";

type Schema = z.core.JSONSchema.BaseSchema;

/** MCP asks for this at the root, even above a union of objects. */
const OBJECT = { type: "object" } as const;

/** With all of the API's limits, less what zod adds that tells a caller nothing. */
export function inputSchemaOf(input: z.ZodType) {
  const json: object = z.toJSONSchema(input, {
    io: "input",
    override({ jsonSchema }) {
      if (jsonSchema.format === "date" || jsonSchema.format === "date-time") delete jsonSchema.pattern;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return { ...json, ...OBJECT };
}

function memberOutline({ type, description, enum: values, const: value, anyOf, oneOf }: Schema): Schema {
  return { type, description, enum: values, const: value, anyOf: (anyOf ?? oneOf)?.map(memberOutline) };
}

function outline({ anyOf, properties = {}, required, additionalProperties }: Schema): Schema {
  if (anyOf) return { anyOf: anyOf.map(outline) };
  const members = Object.entries(properties).map(([name, member]) => [name, memberOutline(member as Schema)]);
  return { ...OBJECT, properties: Object.fromEntries(members), required, additionalProperties };
}

/** Names a result's own members and their types, and leaves their insides open. Results are checked in full before they leave. */
export function outputSchemaOf(output: z.ZodType) {
  const json: object = outline(z.toJSONSchema(output));
  return { ...json, ...OBJECT };
}
