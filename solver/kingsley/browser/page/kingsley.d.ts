// The types of kingsley.js. Each answer is the JSON that the command of that name prints.

/** A rank and perhaps a suit, such as "7H", "TS" or "K". "?" is a card that has not been seen. */
export type Card = string;
/** A pile and a pile, such as "r1-f2". "s-w" turns the stock. */
export type Move = string;
export type Verdict = "winnable" | "unwinnable" | "undecided";

/** Each pile runs from its bottom card to its top card. */
export interface Position {
  game: string;
  rules: string;
  foundations: Card[][];
  reserves: Card[][];
  tableau: Card[][];
  waste: Card[];
  stock: Card[];
}

/** A seed above 2^53 must be a string or a bigint. */
export type Seed = number | bigint | string;
/** A seed, a position as text or as JSON, or a played game. */
export type Subject = Seed | Position | { position: Position; moves?: Move[] | null };

export interface Options {
  game?: string;
  rules?: string;
  /** Of the sentences in the answer. */
  language?: "en" | "fr";
  /** Aborting it stops the search, and rejects the promise with its reason. */
  signal?: AbortSignal;
}

export interface SearchOptions extends Options {
  method?: "auto" | "dfs" | "sat" | "exact";
  maxNodes?: number;
  /** In seconds. */
  timeLimit?: number;
  /** In megabytes. */
  memory?: number;
}

export interface Deal {
  seed: string;
  position: Position;
}

export interface Explanation {
  text: string;
  cards: { pile: string; index: number; card: Card }[];
}

export interface Solution {
  seed: string | null;
  position: Position;
  verdict: Verdict;
  moves: Move[] | null;
  nodes: number;
  seconds: number;
  reason: string;
  proof: "search" | "sat" | null;
  at_least: number | null;
  explanation: Explanation | null;
  furthest: { moves: Move[]; cards_left: number } | null;
}

export interface Hint {
  seed?: string;
  move: Move | null;
  moves: Move[];
  reason: string;
  /** It is missing while unseen cards can lie in more than one order. */
  verdict?: Verdict;
  chance: number | null;
  alternatives: { move: Move; chance: number | null }[];
  game: string;
  rules: string;
  sizes: Record<string, number>;
  warnings: string[];
}

export interface TurningPoint {
  number: number;
  move: Move;
  kind: "mistake" | "luck";
  is_losing: boolean;
  before: number;
  expected: number;
  after: number;
  better: Move[];
  best: number | null;
}

export interface Review {
  seed?: string;
  verdict: Verdict | null;
  outcome: "won" | "still-winnable" | "lost-from-start" | "lost" | "undecided";
  losing_move: number | null;
  better: Move | null;
  foreseeable: boolean | null;
  winnable_until: number | null;
  lost_after: number | null;
  winning_moves: Move[] | null;
  reason: string;
  explanation: Explanation | null;
  chances: number[];
  turning_points: TurningPoint[];
}

export interface Grade {
  seed: string | null;
  verdict: Verdict;
  percentile: number;
  grade: "easy" | "medium" | "hard" | null;
  level: "easy" | "fairly easy" | "medium" | "fairly hard" | "hard" | null;
}

/** The opening position of a seed. */
export function deal(seed: Seed, options?: Options): Promise<Deal>;

/** Whether a game can be won by a player who sees every card, and how. */
export function solve(
  subject: Subject,
  options?: SearchOptions & { shortest?: boolean; furthest?: boolean; fromStart?: boolean },
): Promise<Solution>;

/** The next move, its reason, and the next best. With `blind`, the order of the stock is not used. */
export function hint(
  subject: Subject,
  options?: SearchOptions & { blind?: boolean; alternatives?: number; fromStart?: boolean },
): Promise<Hint>;

/** The move that lost a game, and those where its chances fell most. */
export function review(subject: Subject, options?: SearchOptions & { moves?: Move[] | string }): Promise<Review>;

/** Whether a deal can be won, and how hard it is for someone who cannot see the stock. */
export function grade(subject: Subject, options?: SearchOptions): Promise<Grade>;
