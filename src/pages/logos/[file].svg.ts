import type { APIContext, GetStaticPathsResult } from 'astro';
import { siteLogos } from '../../view/logos.ts';
import { svgResponse } from '../../view/svg.ts';

export function getStaticPaths(): GetStaticPathsResult {
  return Array.from(siteLogos().files, ([file, svg]) => ({ params: { file }, props: { svg } }));
}

export function GET({ props }: APIContext<{ svg: string }>): Response {
  return svgResponse(props.svg);
}
