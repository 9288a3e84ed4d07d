import { connectChain } from "@awning/chain";
import { connectDatabase } from "@awning/db";
import { createLog, readSettings, serveUntilStopped } from "@awning/runtime";
import { createApp } from "./app.ts";
import { createRelayer } from "./relayer/relayer.ts";
import { facilitatorServiceSettings } from "./settings.ts";
import { createSponsorship } from "./sponsorship.ts";

const settings = readSettings(facilitatorServiceSettings);
const log = createLog("facilitator", settings);
const db = connectDatabase(settings.AWNING_DATABASE_URL);
const chain = connectChain(settings);
const relayer = createRelayer({ db, chain, log, settings });

const sponsorship = createSponsorship({ db, chain, settings });
const app = createApp({ db, chain, relayer, sponsorship, log, apiKey: settings.AWNING_FACILITATOR_KEY });
await serveUntilStopped(app, { settings, log });
await relayer.stop();
await db.$disconnect();
