import type { Coverage } from '../../core/risk/assess.ts';

export const COVERAGE_LABELS: Record<Coverage, string> = {
  none: 'No tool list',
  partial: 'Partial list',
  unstated: 'List may be partial',
  full: 'Full list',
};
