// What hosts/encoding.py and hosts/feed.py send. scene/types.py says what each part means.

type Point = [number, number];
type Axis = { label: string; low: number; high: number; ticks: [number, string][]; log: boolean; name_length: number };
type Panel = { name: string; title: string; x: Axis; y: Axis; legend: [string, string][] } & Manner;
type Manner = { square: boolean; action: "edit" | "pick" | null; marker_scale: number };
type Slider = { name: string; label: string; stops: string[]; literals: string[]; playable: boolean };
type Control = { name: string; type: string; label: string; help: string; enabled: boolean; row: number } & Choice;
type Choice = { value: unknown; options: [unknown, string][] };
type Style = { colour: string; opacity: number; width?: number; dash?: number[]; fill?: number } & Marker;
type Marker = { marker?: string; size?: number; hollow?: boolean; text?: "before" | "after" | "margin" };
type Mark = [panel: string, style: string, paths: number[][], ids: number[], words?: string[]];
type Frame = { marks: Mark[]; text: Record<string, string> };
type Frames = { version: number; frames: Record<string, Frame>; drafts?: Record<string, Frame> };

type Scene = Frames & {
  position: number[];
  sliders: Slider[];
  controls: Control[];
  panels: Panel[];
  layers: Record<string, number[]>;
  on_demand: boolean;
  notice?: string;
  units: number;
  styles: Record<string, Style>;
  tones: Record<string, string>;
  ink: string;
};

type Still = Scene & {
  description: string;
  title: string;
  columns: number;
  size: [number, number];
  shares_y: boolean;
  legend: [string, string][];
};

type Answer =
  | (Scene & { type: "scene" })
  | (Frames & { type: "frames"; total: number; asked: boolean })
  | { type: "problem"; to: string; text: string };
type Act = (name: string, value?: unknown) => void;
