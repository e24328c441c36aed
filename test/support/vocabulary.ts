import { Random } from './random';

const list = (text: string) => text.trim().split(/\s+/);

const smallWords = list(`
  the a to and of in for with you is that on as your it from or this be by an all are will not if`);

export const verbs = list(`
  list show create display run add set remove get print update use check start generate delete
  write find install convert open copy review search change build enable save read send test stop
  explain export import compare move download connect sort filter merge rename restore format
  summarize translate deploy configure validate parse render fetch upload schedule cancel confirm
  extract compress watch count replace split join draft approve resolve measure encrypt publish`);

const topicWords = list(`
  file name path directory output user command value text data code package function type version
  specific list string image server default project line input number class information current
  key error table service config process network message format object system new time request
  method container remote local branch state option event model variable array component database
  address host port device repository environment status group email customer report content page
  template module index query response account password token session cache log script source
  target style color size width height link title header body field form button window screen
  video audio archive backup volume disk memory cluster node secret certificate domain route
  commit release issue change history summary meeting agenda invoice payment order shipping delay
  refund reply greeting signature contract proposal budget deadline feedback question answer
  lesson student recipe travel market product design research article story character language
  english german spanish tone audience example detail step goal task plan result reason context
  interface property constant loop condition exception promise stream buffer socket thread queue
  worker handler listener provider schema migration column record transaction permission policy
  role profile preference notification calendar timezone currency discount subscription trial
  support ticket incident outage latency metric dashboard alert threshold pipeline artifact
  dependency compiler terminal keyboard shortcut clipboard selection paragraph sentence heading
  quick simple verbose recursive interactive public private hidden empty unique random latest
  previous weekly monthly annual formal friendly polite urgent secure temporary available missing
  docker git python react kubernetes linux postgres nginx rust java terraform markdown json yaml
  café résumé naïve größe straße überblick señal façade`);

const syllables = list(`
  ba be bi bo bra ca cen chi co cra da de di do dra fa fi flo ga gen gra ha hu ja ka ki la le li lo
  lu ma me mi mo mu na ne ni no pa pe pi plo pro qua ra re ri ro sa se shi so spe sta ta te ti to
  tra tu va ve vi wa xe ya zo`);

const endings = list('n r l s t x m ck nd st ng er ed ly tion ment ctl db fy');

/** Each rank stands for one invented word, as the names of tools and people do in a real library. */
function coinedWord(rank: number) {
  const random = new Random(rank);
  const stem = Array.from({ length: random.between(2, 3) }, () => random.pick(syllables)).join('');
  return random.chance(0.6) ? stem + random.pick(endings) : stem;
}

/** A few words are everywhere and most are rare, so a larger library keeps bringing new ones. */
export function topicWord(random: Random) {
  const rank = random.rank(random.chance(0.6) ? topicWords.length : 400_000);
  return topicWords[rank] ?? coinedWord(rank);
}

export function properName(random: Random) {
  return coinedWord(1_000 + random.rank(20_000));
}

export function phrase(random: Random, length: number) {
  const word = () =>
    random.chance(0.3) ? smallWords[random.rank(smallWords.length)] : topicWord(random);
  return Array.from({ length }, word).join(' ');
}
