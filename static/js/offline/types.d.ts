// The shapes of offline play. Only the type checker reads this file.
import type { Rules } from "../types.js";

/** What to deal. With no seed it is a random deal. */
export type Source = { variant: string; rules: Rules; seed?: string | null; steps?: string[] };

/** A game dealt in the browser, as it is stored there. Browsers hold these from one release to the next. */
export type OfflineGame = {
  key: string;
  /** The tag of an account, or "" for a guest. */
  player: string;
  /** As it was typed. */
  seed: string;
  variant: string;
  rules: Rules;
  steps: string[];
  /** So many of the steps were taken over from another game. */
  from: number;
  at_ms: number[];
  gave_up_at_ms?: number;
  /** By the device's clock. */
  ended_at?: number;
  /** Why the server turned it away. */
  refusal?: string;
};

type Lifecycle = { waitUntil(work: Promise<unknown>): void };
type Fetching = { request: Request; respondWith(answer: Promise<Response>): void };

/** What the service worker uses of its scope. TypeScript's own cannot share a program with the DOM's. */
export type WorkerScope = {
  addEventListener(type: "install" | "activate", listener: (event: Lifecycle) => void): void;
  addEventListener(type: "fetch", listener: (event: Fetching) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};

declare global {
  /** What the server tells the service worker. `files` are those that no page or script names. */
  const SITE: { release: string; folder: string; pages: string[]; files: string[] };
}
