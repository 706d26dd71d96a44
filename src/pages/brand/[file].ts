// A file for each of the `logo` and `accent` settings that the owner has set.
import type { APIContext, GetStaticPathsResult } from 'astro';
import { currentSite } from '../../integration/site-data.ts';
import { accentStylesheet, headerLogo } from '../../view/branding.ts';
import { SVG_TYPE } from '../../view/svg.ts';

export async function getStaticPaths(): Promise<GetStaticPathsResult> {
  const { logo } = currentSite().artwork;
  const { accent } = currentSite().directory.settings;
  return [
    { file: 'logo.svg', type: SVG_TYPE, text: logo && (await headerLogo(logo)) },
    { file: 'accent.css', type: 'text/css', text: accent && accentStylesheet(accent) },
  ]
    .filter(({ text }) => text !== undefined)
    .map(({ file, ...props }) => ({ params: { file }, props }));
}

export function GET({ props }: APIContext<{ type: string; text: string }>): Response {
  return new Response(props.text, { headers: { 'Content-Type': props.type } });
}
