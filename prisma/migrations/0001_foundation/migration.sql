-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateEnum
CREATE TYPE "payment_status" AS ENUM ('working', 'ready', 'settling', 'paid', 'committed', 'failed', 'refunded');

-- CreateEnum
CREATE TYPE "refund_status" AS ENUM ('due', 'sent', 'owed');

-- CreateEnum
CREATE TYPE "business_status" AS ENUM ('draft', 'live', 'suspended', 'closed');

-- CreateEnum
CREATE TYPE "package" AS ENUM ('free', 'pro');

-- CreateEnum
CREATE TYPE "offer_kind" AS ENUM ('product', 'service', 'booking', 'digital', 'subscription', 'api');

-- CreateEnum
CREATE TYPE "price_check" AS ENUM ('guessed', 'other_currency');

-- CreateTable
CREATE TABLE "payments" (
    "id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "network" TEXT NOT NULL,
    "payer" TEXT NOT NULL,
    "pay_to" TEXT NOT NULL,
    "amount" BIGINT NOT NULL,
    "nonce" TEXT NOT NULL,
    "valid_after" BIGINT NOT NULL,
    "valid_before" BIGINT NOT NULL,
    "signature" TEXT NOT NULL,
    "product" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "proofs" TEXT[],
    "idempotency_key" TEXT,
    "retry_handle" TEXT,
    "status" "payment_status" NOT NULL,
    "settle_attempts" INTEGER NOT NULL DEFAULT 0,
    "result" JSONB,
    "failure" JSONB,
    "tx" TEXT,
    "paid_at" TIMESTAMPTZ(3),
    "answer_at" TIMESTAMPTZ(3),
    "review_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "payments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "refunds" (
    "payment_id" TEXT NOT NULL,
    "status" "refund_status" NOT NULL,
    "tx" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "refunds_pkey" PRIMARY KEY ("payment_id")
);

-- CreateTable
CREATE TABLE "treasury_payments" (
    "purpose" TEXT NOT NULL,
    "authorization" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "treasury_payments_pkey" PRIMARY KEY ("purpose")
);

-- CreateTable
CREATE TABLE "businesses" (
    "id" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tagline" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "category" TEXT NOT NULL,
    "city" TEXT,
    "country" TEXT NOT NULL,
    "palette" JSONB NOT NULL,
    "status" "business_status" NOT NULL DEFAULT 'draft',
    "status_reason" TEXT,
    "package" "package" NOT NULL DEFAULT 'free',
    "pay_to" TEXT NOT NULL,
    "owner_name" TEXT,
    "owner_email" TEXT,
    "owner_phone" TEXT,
    "token_version" INTEGER NOT NULL DEFAULT 1,
    "domain" TEXT,
    "phone" TEXT,
    "phone_line_id" TEXT,
    "agent_id" TEXT,
    "paid_until" TIMESTAMPTZ(3),
    "sales_count" INTEGER NOT NULL DEFAULT 0,
    "search_text" TEXT NOT NULL DEFAULT '',
    "opened_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "businesses_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "offers" (
    "id" TEXT NOT NULL,
    "business_id" TEXT NOT NULL,
    "sku" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "kind" "offer_kind" NOT NULL,
    "price" BIGINT NOT NULL,
    "price_check" "price_check",
    "shipping" BIGINT,
    "stock" INTEGER,
    "content" TEXT,
    "removed_at" TIMESTAMPTZ(3),

    CONSTRAINT "offers_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "photos" (
    "id" TEXT NOT NULL,
    "business_id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "alt" TEXT NOT NULL,
    "width" INTEGER NOT NULL,
    "height" INTEGER NOT NULL,
    "webp" BYTEA NOT NULL,

    CONSTRAINT "photos_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "plan_requests" (
    "id" TEXT NOT NULL,
    "sentence" TEXT NOT NULL,
    "owner_wallet" TEXT NOT NULL,
    "owner_name" TEXT,
    "owner_email" TEXT,
    "owner_phone" TEXT,
    "country" TEXT NOT NULL,
    "model_draft" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "plan_requests_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "plans" (
    "id" TEXT NOT NULL,
    "business_id" TEXT NOT NULL,
    "domains" JSONB NOT NULL,
    "numbers" TEXT[],
    "token_version" INTEGER NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "opened_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "plans_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "openings" (
    "payment_id" TEXT NOT NULL,
    "plan_id" TEXT NOT NULL,
    "business_id" TEXT NOT NULL,
    "domain" TEXT NOT NULL,
    "domain_cents" INTEGER NOT NULL,
    "holds_business" TEXT,
    "holds_domain" TEXT,
    "run_id" TEXT,
    "steps" JSONB NOT NULL DEFAULT '[]',
    "phone" TEXT,
    "phone_line_id" TEXT,
    "agent_id" TEXT,
    "sweep_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "openings_pkey" PRIMARY KEY ("payment_id")
);

-- CreateTable
CREATE TABLE "domains" (
    "name" TEXT NOT NULL,
    "business_id" TEXT NOT NULL,
    "cents" INTEGER NOT NULL,
    "payer" TEXT NOT NULL,
    "ordered_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "registered_at" TIMESTAMPTZ(3),
    "sold_at" TIMESTAMPTZ(3),

    CONSTRAINT "domains_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "orders" (
    "id" TEXT NOT NULL,
    "payment_id" TEXT NOT NULL,
    "business_id" TEXT NOT NULL,
    "offer_id" TEXT NOT NULL,
    "qty" INTEGER NOT NULL,
    "took_stock" BOOLEAN NOT NULL,
    "owner_note" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "fulfilled_at" TIMESTAMPTZ(3),

    CONSTRAINT "orders_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "quota_uses" (
    "id" BIGSERIAL NOT NULL,
    "bucket" TEXT NOT NULL,
    "cost" INTEGER NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "quota_uses_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "adapters" (
    "name" TEXT NOT NULL,
    "mode" TEXT NOT NULL,
    "missing" TEXT[],

    CONSTRAINT "adapters_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "relayer_transactions" (
    "network" TEXT NOT NULL,
    "relayer" TEXT NOT NULL,
    "nonce" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "raw" BYTEA NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "relayer_transactions_pkey" PRIMARY KEY ("network","relayer","nonce","revision")
);

-- CreateTable
CREATE TABLE "settlements" (
    "key" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "transaction_hash" TEXT NOT NULL,

    CONSTRAINT "settlements_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "sponsorships" (
    "party" TEXT NOT NULL,
    "day" DATE NOT NULL,
    "sent" INTEGER NOT NULL,

    CONSTRAINT "sponsorships_pkey" PRIMARY KEY ("party")
);

-- CreateIndex
CREATE UNIQUE INDEX "payments_key_key" ON "payments"("key");

-- CreateIndex
CREATE UNIQUE INDEX "payments_idempotency_key_key" ON "payments"("idempotency_key");

-- CreateIndex
CREATE INDEX "payments_review_at_idx" ON "payments"("review_at");

-- CreateIndex
CREATE INDEX "payments_retry_handle_idx" ON "payments"("retry_handle");

-- CreateIndex
CREATE INDEX "refunds_status_idx" ON "refunds"("status");

-- CreateIndex
CREATE UNIQUE INDEX "businesses_slug_key" ON "businesses"("slug");

-- CreateIndex
CREATE UNIQUE INDEX "businesses_domain_key" ON "businesses"("domain");

-- CreateIndex
CREATE INDEX "businesses_status_opened_at_id_idx" ON "businesses"("status", "opened_at", "id");

-- CreateIndex
CREATE UNIQUE INDEX "offers_business_id_sku_key" ON "offers"("business_id", "sku");

-- CreateIndex
CREATE UNIQUE INDEX "photos_business_id_position_key" ON "photos"("business_id", "position");

-- CreateIndex
CREATE INDEX "plans_business_id_idx" ON "plans"("business_id");

-- CreateIndex
CREATE UNIQUE INDEX "openings_holds_business_key" ON "openings"("holds_business");

-- CreateIndex
CREATE UNIQUE INDEX "openings_holds_domain_key" ON "openings"("holds_domain");

-- CreateIndex
CREATE INDEX "openings_plan_id_idx" ON "openings"("plan_id");

-- CreateIndex
CREATE INDEX "openings_business_id_idx" ON "openings"("business_id");

-- CreateIndex
CREATE INDEX "openings_sweep_at_idx" ON "openings"("sweep_at");

-- CreateIndex
CREATE INDEX "domains_business_id_idx" ON "domains"("business_id");

-- CreateIndex
CREATE INDEX "domains_sold_at_ordered_at_idx" ON "domains"("sold_at", "ordered_at");

-- CreateIndex
CREATE UNIQUE INDEX "orders_payment_id_key" ON "orders"("payment_id");

-- CreateIndex
CREATE INDEX "orders_business_id_created_at_id_idx" ON "orders"("business_id", "created_at", "id");

-- CreateIndex
CREATE INDEX "orders_created_at_idx" ON "orders"("created_at");

-- CreateIndex
CREATE INDEX "quota_uses_bucket_expires_at_idx" ON "quota_uses"("bucket", "expires_at");

-- CreateIndex
CREATE UNIQUE INDEX "relayer_transactions_hash_key" ON "relayer_transactions"("hash");

-- AddForeignKey
ALTER TABLE "refunds" ADD CONSTRAINT "refunds_payment_id_fkey" FOREIGN KEY ("payment_id") REFERENCES "payments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "offers" ADD CONSTRAINT "offers_business_id_fkey" FOREIGN KEY ("business_id") REFERENCES "businesses"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "photos" ADD CONSTRAINT "photos_business_id_fkey" FOREIGN KEY ("business_id") REFERENCES "businesses"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "plans" ADD CONSTRAINT "plans_business_id_fkey" FOREIGN KEY ("business_id") REFERENCES "businesses"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "openings" ADD CONSTRAINT "openings_payment_id_fkey" FOREIGN KEY ("payment_id") REFERENCES "payments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "openings" ADD CONSTRAINT "openings_plan_id_fkey" FOREIGN KEY ("plan_id") REFERENCES "plans"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "openings" ADD CONSTRAINT "openings_business_id_fkey" FOREIGN KEY ("business_id") REFERENCES "businesses"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "domains" ADD CONSTRAINT "domains_business_id_fkey" FOREIGN KEY ("business_id") REFERENCES "businesses"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "orders" ADD CONSTRAINT "orders_payment_id_fkey" FOREIGN KEY ("payment_id") REFERENCES "payments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "orders" ADD CONSTRAINT "orders_business_id_fkey" FOREIGN KEY ("business_id") REFERENCES "businesses"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "orders" ADD CONSTRAINT "orders_offer_id_fkey" FOREIGN KEY ("offer_id") REFERENCES "offers"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "settlements" ADD CONSTRAINT "settlements_transaction_hash_fkey" FOREIGN KEY ("transaction_hash") REFERENCES "relayer_transactions"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;

-- Rules that the Prisma schema cannot state
ALTER TABLE "offers" ADD CONSTRAINT "offers_stock_check" CHECK ("stock" >= 0);
ALTER TABLE "offers" ADD CONSTRAINT "offers_price_check" CHECK ("price" > 0);
ALTER TABLE "payments" ADD CONSTRAINT "payments_amount_check" CHECK ("amount" > 0);
ALTER TABLE "payments" ADD CONSTRAINT "payments_proof_check"
    CHECK ("status" NOT IN ('paid', 'committed', 'refunded') OR "tx" IS NOT NULL);

-- Room in each page, so that a change of status rewrites the row there and touches no index
ALTER TABLE "payments" SET (fillfactor = 50);
