// What hosts/encoding.py and hosts/feed.py send. scene/types.py says what each part means.

type Point = [number, number];
type Axis = { label: string; low: number; high: number; ticks: [number, string][] };
type Panel = { name: string; title: string; x: Axis; y: Axis; legend: [string, string][] } & Manner;
type Manner = { square: boolean; action: "edit" | "pick" | null };
type Slider = { name: string; label: string; stops: string[]; literals: string[]; playable: boolean };
type Control = { name: string; type: string; label: string; help: string; enabled: boolean; row: number } & Choice;
type Choice = { value: unknown; options: [unknown, string][] };
type Style = { colour: string; width: number; dash: number[]; fill: number; opacity: number } & Marker;
type Marker = { marker: string; size: number; hollow: boolean };
type Mark = [panel: string, style: string, paths: number[][], ids: number[]];
type Frame = { marks: Mark[]; text: Record<string, string> };
type Frames = { version: number; frames: Record<string, Frame> };

type Scene = Frames & {
  position: number[];
  sliders: Slider[];
  controls: Control[];
  panels: Panel[];
  layers: Record<string, number[]>;
  on_demand: boolean;
  units: number;
  styles: Record<string, Style>;
  tones: Record<string, string>;
  ink: string;
};

type Answer =
  | (Scene & { type: "scene" })
  | (Frames & { type: "frames"; total: number; asked: boolean })
  | { type: "problem"; to: string; text: string };
type Act = (name: string, value?: unknown) => void;
