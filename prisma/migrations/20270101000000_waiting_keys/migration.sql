CREATE INDEX "JobItem_key_idx" ON "JobItem"("key");
