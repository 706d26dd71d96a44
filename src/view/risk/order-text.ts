import { revealHidden } from '../../core/text/invisible.ts';
import { argumentNames, hasReadableValue } from '../../core/risk/trading.ts';
import { type Content, joinMarkup, markup } from '../../core/text/html.ts';
import type { ArgumentNames, ProfileTool } from '../../generated/connector-profile.ts';
import { code, detail } from '../../core/text/inline-html.ts';

const FIELDS = [
  ['symbol', 'symbol'],
  ['side', 'side'],
  ['qty', 'quantity'],
  ['price', 'price'],
  ['notional', 'whole value'],
  ['legs', 'legs'],
] as const;

function firstOf(names: ArgumentNames | undefined): Content {
  const list = argumentNames(names);
  return list.length > 0 && joinMarkup(list.map(code), ', ', ' or ');
}

function valueText(tool: ProfileTool): Content {
  if (!hasReadableValue(tool)) return markup`<b>Order value cannot be read</b> from its arguments.`;
  const { notional, qty, price, legs } = tool.fields ?? {};
  // A multiplier of 0 counts as 1.
  const factor = tool.multiplier ? ` × ${tool.multiplier}` : '';
  const ways = [
    firstOf(notional) && 'the whole value',
    firstOf(qty) && firstOf(price) && `quantity × price${factor}`,
  ].filter(Boolean);
  const unless = firstOf(legs) && ', and it has no legs';
  return markup`Order value: ${ways.join(', else ')}, where a call gives that${unless}.`;
}

/** What a profile says of one tool's orders. */
export function orderDetails(tool: ProfileTool): Content {
  const { fields } = tool;
  const facts = [
    tool.asset_class !== undefined && `asset class ${revealHidden(tool.asset_class)}`,
    tool.multiplier !== undefined && `multiplier ${tool.multiplier}`,
    ...(fields ? FIELDS : []).map(([key, label]) => {
      const names = firstOf(fields?.[key]);
      return names && markup`${label} in ${names}`;
    }),
  ].filter(Boolean);
  const setsSize = tool.class === 'order' || tool.class === 'modify';
  return [
    detail(setsSize && valueText(tool)),
    detail(facts.length > 0 && markup`Fields: ${joinMarkup(facts, '; ')}.`),
  ];
}
