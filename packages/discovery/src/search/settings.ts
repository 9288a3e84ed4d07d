import { countSetting, urlSetting } from "@awning/runtime";
import { z } from "zod";

export const searchSettings = {
  /** An OpenAI-compatible API, such as `https://api.openai.com/v1`. Without one, search is lexical. */
  AWNING_EMBEDDING_URL: urlSetting.optional(),
  /** The embedding API's Bearer token, if it needs one. */
  AWNING_EMBEDDING_KEY: z.string().optional(),
  /** Vectors are kept by model, and only this one's are searched. */
  AWNING_EMBEDDING_MODEL: z.string().max(200).default("text-embedding-3-small"),
  /** Asks the model for shorter vectors. */
  AWNING_EMBEDDING_DIMENSIONS: z.coerce.number().int().min(1).max(4_000).optional(),
  /** The cosine below which a listing is no semantic match. */
  AWNING_EMBEDDING_MIN_SIMILARITY: z.coerce.number().min(-1).max(1).default(0.2),
  /** The whole URL of a rerank endpoint in Cohere's format. Without one, nothing is reranked. */
  AWNING_RERANK_URL: urlSetting.optional(),
  /** The reranker's Bearer token, if it needs one. */
  AWNING_RERANK_KEY: z.string().optional(),
  /** The model that the reranker is asked for, if it needs a name. */
  AWNING_RERANK_MODEL: z.string().optional(),
  /** What the semantic ranking counts for in the fusion, where the lexical one counts 1. */
  AWNING_SEARCH_SEMANTIC_WEIGHT: z.coerce.number().positive().max(100).default(1),
  /** How long a search waits for the embedding endpoint, and for the reranker. */
  AWNING_SEARCH_MODEL_TIMEOUT_MS: z.coerce.number().int().min(10).max(60_000).default(1_500),
  /** How long either is left alone after it fails. */
  AWNING_SEARCH_MODEL_REST_MS: countSetting(10_000),
  /** Results on one page from one origin, or from one of Awning's shops. */
  AWNING_SEARCH_RESULTS_PER_ORIGIN: z.coerce.number().int().min(1).default(3),
  /** How long it is kept which results a query showed. With 0 that is not recorded. */
  AWNING_SEARCH_IMPRESSION_DAYS: z.coerce.number().int().min(0).max(3_650).default(30),
};

export type SearchSettings = z.output<z.ZodObject<typeof searchSettings>>;
