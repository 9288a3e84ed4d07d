import { Reference } from "@awning/contracts";
import { z } from "zod";

export const PlanParams = z.object({ planId: Reference });
export const BusinessParams = z.object({ slug: Reference.toLowerCase() });
export const OfferParams = BusinessParams.extend({ sku: Reference.toLowerCase() });
