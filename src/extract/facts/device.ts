import type { Content } from '../../core/outcome.ts';
import type { Fact } from '../fact.ts';

/** Which devices a page is made for, for Baidu's mobile tag. */
export const device: Fact<Pick<Content, 'device' | 'responsive'>> = {
  name: 'device',
  queries: [],
  read({ meta }) {
    const devices = meta('applicable-device')?.toLowerCase() ?? '';
    const [pc, mobile] = [devices.includes('pc'), devices.includes('mobile')];
    return {
      device: pc && mobile ? 'pc,mobile' : pc ? 'pc' : mobile ? 'mobile' : undefined,
      responsive: /\bwidth\s*=\s*device-width/i.test(meta('viewport') ?? '') || undefined,
    };
  },
};
