/** One that is absent comes from its environment variable, as for the commands: see docs/settings.md. */
export interface Settings {
  /** A Postgres database for gistql alone. Null chooses the embedded one, even where GISTQL_DATABASE_URL is set. */
  databaseUrl?: string | null;
  /** For the embedded database and the models' graphs. */
  dataDir?: string;
  device?: "auto" | "cpu" | "cuda";
  precision?: "int8" | "fp16" | "fp32";
  /** Hub repositories and folders that may be used beside the models that gistql knows. */
  models?: readonly string[];
  /** Replicas of the encoder service. With none, models run in child processes. */
  encoderUrls?: readonly string[];
  encoderKey?: string;
  /** The most that cached vectors may take in the database. */
  cacheMb?: number;
  /** An OpenAI-compatible endpoint, for reviews. Null turns them off, even where GISTQL_LLM_URL is set. */
  llmUrl?: string | null;
  llmModel?: string;
  llmKey?: string;
  /** In tokens. */
  llmContext?: number;
  /** In seconds. */
  llmTimeout?: number;
  llmConcurrency?: number;
  /** Never download a model. */
  offline?: boolean;
  onDownload?(progress: { model: string; bytes: number; totalBytes: number }): void;
  /** Something that an operator should know. The library itself prints nothing. */
  onNotice?(text: string): void;
}
