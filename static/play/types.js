/**
 * The shapes that the server sends, as docs/developers/protocol.md describes them. Types only:
 * no page loads this file. Amounts are hundredths of a chip.
 *
 * @typedef {{cards: (string | null)[], total: number, soft: boolean, natural: boolean,
 *   stake: number, status: string, bust?: boolean}} Hand
 * @typedef {{amount: number, side_bets: Record<string, number>}} Bet
 * @typedef {{side_bet: string, stake: number, hand: string, net: number}} SideResult
 * @typedef {{cards: string[], total: number, stake: number, net: number, why: string,
 *   outcome: string}} HandResult
 * @typedef {{seat: number, player: number, name: string, bot: boolean, net: number,
 *   hands: HandResult[], insurance: number, insurance_net: number,
 *   side_results: SideResult[]}} SeatResult
 * @typedef {{round: number, dealer: string[], dealer_total: number, void: string | null,
 *   seats: SeatResult[]}} RoundResult
 * @typedef {Record<string, any>} Rules
 * @typedef {{headline: string[], limits: string, details: string[], clocks: string[],
 *   others: string[], coming: string[], side_bets: string[], topics: string[],
 *   actions: string[]}} Wording
 * @typedef {{type: string, after: number} & Record<string, any>} TableEvent
 * @typedef {Record<string, {title: string, initials: string, about: string,
 *   pays: Record<string, number>, hands: Record<string, string>}>} SideGames
 *
 * @typedef {object} Seat
 * @property {number} seat
 * @property {number} player
 * @property {string} name
 * @property {boolean} bot
 * @property {number} stack
 * @property {Bet | null} bet
 * @property {Bet | null} last_bet
 * @property {Hand[]} hands
 * @property {number} insurance
 * @property {SideResult[]} side_results
 * @property {string[]} actions
 * @property {Record<string, number>} [costs]
 * @property {boolean} [even_money]
 * @property {boolean} can_refill
 * @property {boolean} can_stand_ahead
 * @property {boolean} stand_ahead
 * @property {boolean} sitting_out
 * @property {boolean} leaving
 * @property {boolean} away
 * @property {boolean} [absent]
 * @property {number} [frees_at]
 * @property {number} [net] since sitting down
 * @property {boolean} [auto_rebet]
 * @property {number} [rebet_at]
 * @property {boolean} [wants_seed]
 * @property {number} [spot_of] on an extra spot: its player's own seat
 * @property {boolean} [can_add_spot]
 * @property {boolean} [can_drop_spot]
 * @property {boolean} [backed] added by stakes.js, when the amounts are those of a backer
 * @property {SeatResult} [result] added by the felt, while the round's results are on show
 *
 * @typedef {object} Backer
 * @property {number} player
 * @property {string} name
 * @property {number} stack
 * @property {number} net
 * @property {{seat: number, amount: number, repeat?: boolean}} [bet] on the coming deal
 * @property {{seat: number, amount: number, stakes: number[], fellShort?: boolean}} [playing] the
 *   felt adds `fellShort` when they could not follow the latest double or split
 * @property {{round: number, seat: number, amount: number, net: number, nets: number[]}} [last]
 * @property {boolean} [can_refill]
 * @property {boolean} [leaving]
 * @property {boolean} [left]
 * @property {{chips: number, net: number, refills: number}} [purse]
 *
 * @typedef {object} View
 * @property {"betting" | "insurance" | "playing" | "closed"} phase
 * @property {number} round
 * @property {number} decision
 * @property {Rules} rules
 * @property {Rules | null} next_rules
 * @property {Wording} wording
 * @property {{name: string, open: boolean, clocks: boolean, chat: boolean, coach: boolean,
 *   bots: number, refill: number, host: number | null, locked: boolean, pace: string}} options
 * @property {{number: number, commitment: string, player_seeds: string[] | null, size: number,
 *   remaining: number, cut: number}} shoe
 * @property {Hand | null} dealer
 * @property {Seat[]} seats
 * @property {{seat: number, hand: number} | null} turn
 * @property {number[]} awaited
 * @property {{starts: number, ends: number} | null} clock
 * @property {number} watching
 * @property {boolean} [can_bet_behind]
 * @property {{round: number, rounds: number, played: number, over: boolean, showdown?: boolean,
 *   next_minimum?: number, knock_out?: boolean} & Record<string, any>} [tournament]
 * @property {Backer[]} [backers] added by the session, from the snapshot and each change
 * @property {RoundResult | null} last
 * @property {"fast" | "instant"} [pace] the one in force, unless it is normal
 * @property {{player: number, name: string, away?: boolean}[]} [line]
 * @property {{player: number, name: string, chips: number, net: number,
 *   refills: number}[]} [players] everyone who has sat at a table that keeps stacks
 */

export {};
