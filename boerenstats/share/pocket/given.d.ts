// For the type check alone: what the script is given by Python, and by `widgets/screen`.

declare const PAD: {
  name: string;
  language: string | null;
  words: Record<string, Record<string, string | string[]>>;
  icons: Record<string, string>;
  players: [name: string, color: string][];
  palette: string[];
  rules: Rules;
  hands: Record<number, [cards: number, hook?: number, trump?: string][]>;
  most: { players: number; cards: number; regulars: number; letters: number };
  line: { pattern: string; start: string; digits: string; prime: number; longest: number; shape: any };
};
declare function guardTaps(root: Element): (expected: boolean) => void;
declare function morphChildren(old: Node, fresh: Node, settled: boolean): void;
declare function parse(html: string): Node;
