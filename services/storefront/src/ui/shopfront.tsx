import type { Business, Palette } from "@awning/contracts";
import { colord, extend } from "colord";
import mixPlugin from "colord/plugins/mix";
import { EMBLEMS } from "./emblems.ts";

extend([mixPlugin]);

export const HOUSE_PALETTE: Palette = {
  primary: "#c23b22",
  accent: "#f2b544",
  ink: "#26201c",
  paper: "#fdf9f2",
};

/** Every other one of the canopy's nine stripes, each with its scallop. */
function stripes(first: number): string {
  let path = "";
  for (let stripe = first; stripe < 9; stripe += 2)
    path += `M${69 + stripe * 38} 98h38L${86 + stripe * 44} 146v8a22 18 0 0 1-44 0v-8z`;
  return path;
}
const [COLOURED_STRIPES, PLAIN_STRIPES] = [stripes(0), stripes(1)];

/** A drawing of a shop in its own colours, with its trade in the window. It stands in for photos. */
export function Shopfront({
  palette: { primary, accent, ink, paper },
  category,
  shuttered,
}: Pick<Business, "palette" | "category"> & { shuttered?: boolean }) {
  const wash = (colour: string, strength: number) => colord(paper).mix(colour, strength).toHex();
  return (
    <svg class="shopfront" viewBox="0 0 480 360" aria-hidden="true">
      <path d="M0 0h480v360H0z" fill={wash(accent, 0.32)} />
      <circle cx="418" cy="62" r="38" fill={accent} />
      <path d="M0 322h480v38H0z" fill={wash(ink, 0.14)} />
      <g stroke={ink} stroke-width="2.5" stroke-linejoin="round" stroke-linecap="round" fill="none">
        <path d="M64 58h352v264H64z" fill={wash(primary, 0.14)} />
        <path d="M54 44h372v16H54zM64 298h352v24H64z" fill={primary} />
        <path d="M90 150h188v128H90z" fill={paper} />
        <path d="M82 278h204v9H82z" fill={accent} />
        <path d="M304 150h86v172h-86z" fill={primary} />
        <path d="M318 184h58v66h-58z" fill={paper} />
        <path d="M318 276h58v32h-58zM316 263h14" stroke={paper} />
        {shuttered ? (
          <path d="M90 186h188M90 201h188M90 216h188M90 231h188M90 246h188M90 261h188M174 270h20" />
        ) : (
          <>
            <circle cx="184" cy="225" r="45" fill={wash(accent, 0.45)} stroke="none" />
            <path d={EMBLEMS[category]} transform="translate(150.4 190) scale(1.4)" stroke-width="2" />
            <path d="m102 208 16-16m-14 28 24-24m126 68 12-12" stroke={wash(ink, 0.25)} />
          </>
        )}
        <path d="m335 210 12-12 12 12" />
        <path d="M329 210h36v18h-36z" fill={shuttered ? ink : accent} />
        <path d={PLAIN_STRIPES} fill={paper} />
        <path d={COLOURED_STRIPES} fill={primary} />
        <path d="M42 146h396M440 292v-30M0 322h480" />
        <circle cx="440" cy="246" r="22" fill={wash("#3f8f55", 0.75)} />
        <path d="M424 292h32l-5 30h-22z" fill={accent} />
      </g>
    </svg>
  );
}
