import { currentSite } from '../integration/site-data.ts';
import { favicon } from '../view/branding.ts';
import { svgResponse } from '../view/svg.ts';

export function GET(): Response {
  const { artwork, directory } = currentSite();
  return svgResponse(favicon(artwork.logo, directory.settings.accent));
}
