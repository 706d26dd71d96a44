import { expect, it } from 'vitest';
import { renderMarkdown } from './markdown.ts';

it('renders web links, code and emphasis', () => {
  expect(renderMarkdown('Open [keys](https://example.com/k), **then** `a<b`.')).toBe(
    '<p>Open <a href="https://example.com/k">keys</a>, <strong>then</strong> <code>a&lt;b</code>.</p>\n',
  );
});

it.each([
  '[a](javascript:alert(1))',
  '[a](JaVa&#115;cript:alert(1))',
  '[a](data:text/html,x)',
  '[a](//example.com)',
  '<javascript:alert(1)>',
  '![a](x)',
  '<b style="color:red">a</b>',
  '# Heading',
])('leaves %s as text', (text) => {
  expect(renderMarkdown(text).match(/<[^>]*>/g)).toEqual(['<p>', '</p>']);
});
