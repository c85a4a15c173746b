# The qualities that guests judge things by, and the job that a complaint about each one stands for.
#   job        its wording; {} is the thing that was judged, as things.yaml calls it
#   special    the things whose job is worded otherwise
#   only       the things that the words apply to; any thing where this is left out
#   never      the things that they don't
#   bad, good  adjectives; "verb:" and "noun:" mark a verb's lemma and a singular noun, and "has:" a thing that is there
#   either     words that name the quality and leave the verdict to the encoder
#   aspects    an opinion on one of these is about this quality, whatever its words
# Where a word stands under several qualities, the first that applies to the thing has it.
pests:
  job: avoid bugs and other pests
  bad: infested, noun:bug, noun:bedbug, noun:cockroach, noun:roach, noun:ant, noun:mouse, noun:mice, noun:rat,
    noun:insect, noun:flea, noun:spider
  aspects: cleanliness.pests
mold:
  job: avoid mold and mildew
  bad: moldy, mouldy, noun:mold, noun:mould, noun:mildew
smell:
  job: avoid bad smells
  bad: smelly, musty, smoky, smokey, stinky, verb:smell, verb:stink, verb:reek, noun:smell, noun:odor, noun:odour,
    noun:stench, noun:smoke
  aspects: cleanliness.smell
dirt:
  job: avoid dirty {}
  never: &not_objects staff, service, check-in, check-out, housekeeping, room service, views, other guests, the street,
    food, breakfast, drinks, coffee, reservations, bills
  special: {showers: avoid dirty bathrooms, toilets: avoid dirty bathrooms, sinks: avoid dirty bathrooms,
    beds: avoid dirty bed linen, pillows: avoid dirty bed linen, water: avoid dirty rooms, walls: avoid dirty rooms,
    furnishings: avoid dirty rooms, windows: avoid dirty rooms}
  bad: dirty, filthy, unclean, stained, dusty, grimy, grubby, soiled, sticky, unsanitary, dirtiest, verb:stain, verb:soil,
    noun:stain, noun:dirt, noun:dust, noun:grime, noun:filth, noun:hair, noun:crumb
  good: clean, spotless, immaculate, cleanest, pristine
  aspects: cleanliness.room
noise:
  job: avoid noise in the room
  special: {the street: avoid noise from the street, air conditioning: avoid noisy air conditioning,
    elevators: avoid noise from elevators}
  bad: noisy, loud, noisey, noisiest, deafening, noun:noise
  good: quiet, peaceful, silent, soundproof, soundproofed
  aspects: room.noise
thin_walls:
  job: avoid noise in the room
  only: walls
  bad: thin, poor, bad
  good: thick, good, excellent
courtesy:
  job: avoid rude staff
  only: staff, service, check-in, housekeeping
  bad: rude, unfriendly, impolite, surly, arrogant, snobby, snooty, snotty, abrupt, curt, cold, grumpy, unwelcoming,
    condescending, dismissive, unprofessional, disrespectful, unpleasant, indifferent, disinterested, rudest, nasty
  good: friendly, polite, courteous, pleasant, welcoming, kind, gracious, cheerful, respectful, professional, warm
  aspects: staff.attitude
helpfulness:
  job: avoid unhelpful staff
  only: staff, service
  bad: unhelpful, inattentive, clueless, incompetent, useless, unresponsive, disorganized, untrained, uncaring
  good: helpful, attentive, accommodating, knowledgeable, responsive, obliging, competent
speed:
  job: avoid slow {}
  only: service, staff, check-in, check-out, Wi-Fi, elevators, room service, food, drinks, breakfast, shuttles, showers
  special: {check-in: wait to check in, check-out: wait to check out, elevators: wait for elevators,
    shuttles: wait for shuttles, staff: avoid slow service, food: avoid slow service, drinks: avoid slow service,
    breakfast: avoid slow service, Wi-Fi: avoid slow or unreliable Wi-Fi, showers: avoid slow drains}
  bad: slow, sluggish, lengthy, slowest, inefficient
  good: fast, quick, quickly, prompt, speedy, efficient, swift
readiness:
  job: wait to check in
  only: rooms
  good: ready
price:
  job: pay for {}
  never: staff, service, check-in, views, other guests, the street, beds, bathrooms, furnishings, reservations, bills
  special: {rooms: avoid overpaying for the room, water: pay for bottled water, gyms: pay for the gym, minibars: pay for the minibar,
    shuttles: pay for the shuttle, phones: pay for phone calls, pools: pay for the pool, food: pay for meals,
    executive lounges: pay for the executive lounge}
  bad: expensive, overpriced, pricey, pricy, costly, exorbitant, extortionate, verb:overprice
  good: free, complimentary, inexpensive, affordable
  aspects: value.price
fees:
  job: avoid resort fees and surcharges
  bad: noun:resort fee, noun:resort charge, noun:surcharge, noun:service charge, verb:nickel, verb:dime
size:
  job: avoid cramped {}
  only: rooms, bathrooms, pools, gyms, lobbies, beds, elevators, showers, executive lounges
  special: {beds: avoid narrow beds, showers: avoid cramped bathrooms, pools: avoid undersized pools}
  bad: small, tiny, cramped, smallest, smallish, claustrophobic, narrow, poky
  good: spacious, large, big, huge, roomy, enormous
wear:
  job: avoid worn and dated {}
  special: {furnishings: avoid worn and dated rooms, walls: avoid worn and dated rooms,
    showers: avoid worn and dated bathrooms, TVs: avoid outdated TVs}
  only: rooms, furnishings, carpets, walls, bathrooms, showers, corridors, lobbies, TVs, towels, bed linen, gyms, elevators
  bad: dated, outdated, old, worn, wornout, shabby, tired, rundown, tatty, threadbare, dingy, faded, oldfashioned, drab,
    verb:date, verb:wear, verb:peel, verb:outdate, noun:renovation, noun:refurbishment, noun:updating, noun:update,
    noun:facelift, noun:makeover, noun:upgrading
  good: modern, new, renovated, refurbished, updated, remodeled, contemporary, verb:renovate, verb:refurbish,
    verb:update, verb:remodel
comfort:
  job: avoid uncomfortable {}
  only: beds, pillows
  bad: uncomfortable, hard, lumpy, saggy, flat, poor, bad, terrible, awful, horrible, worst, verb:sag
  good: comfortable, comfy, great, good, excellent, wonderful, heavenly, fantastic, amazing
temperature:
  job: avoid rooms that are too hot or too cold
  only: rooms, air conditioning
  bad: hot, cold, stuffy, freezing, warm, humid, chilly, verb:freeze
  good: cool
hot_water:
  job: avoid running out of hot water
  only: water, showers
  bad: cold, lukewarm, tepid
  good: hot
pressure:
  job: avoid weak water pressure
  only: water pressure, showers
  bad: low, weak, poor, terrible, bad
  good: good, great, strong, powerful, excellent
light:
  job: avoid poorly lit rooms
  only: rooms, lights, bathrooms
  bad: dark, dim, gloomy
  good: bright
crowding:
  job: avoid crowded {}
  only: pools, lobbies, executive lounges, gyms, elevators, breakfast, food, drinks
  special: {breakfast: avoid crowds at breakfast, food: avoid crowded restaurants, drinks: avoid crowded bars}
  bad: crowded, overcrowded, packed, busy, chaotic
  good: uncrowded
choice:
  job: avoid a limited choice of {}
  only: breakfast, food, drinks
  special: {breakfast: avoid a disappointing breakfast, food: avoid disappointing food}
  bad: limited, sparse, meager, meagre, repetitive
  good: varied, extensive, plentiful
taste:
  job: avoid disappointing {}
  only: breakfast, food, coffee
  special: {breakfast: avoid a disappointing breakfast}
  bad: poor, bad, terrible, awful, horrible, mediocre, bland, tasteless, inedible, disappointing, cold, stale, greasy,
    overcooked, undercooked, average, worst
  good: good, great, excellent, delicious, tasty, fresh, wonderful, fantastic, superb, amazing, nice, lovely
connection:
  job: avoid slow or unreliable Wi-Fi
  only: Wi-Fi
  bad: poor, bad, terrible, awful, weak, spotty, patchy, intermittent, unreliable, useless, verb:drop
  good: good, great, excellent, strong, reliable, verb:work
ease:
  job: wait to check in
  only: check-in
  bad: long, chaotic
  good: easy, smooth, painless
repair:
  job: avoid faulty {}
  never: *not_objects
  special: {rooms: avoid faulty equipment in the room, furnishings: avoid faulty equipment in the room,
    showers: avoid faulty plumbing, toilets: avoid faulty plumbing, sinks: avoid faulty plumbing,
    water: avoid faulty plumbing, bathrooms: avoid faulty plumbing, Wi-Fi: avoid slow or unreliable Wi-Fi}
  bad: broken, faulty, defective, leaky, clogged, blocked, verb:break, verb:leak, verb:clog, verb:malfunction, verb:flood,
    verb:drip, verb:overflow
  good: verb:work, verb:function, verb:drain, verb:flush
housekeeping:
  job: avoid missed or careless housekeeping
  only: housekeeping, rooms, towels, toiletries, bed linen
  good: verb:clean, verb:service, verb:replenish, verb:restock, verb:vacuum, verb:tidy
standard_of_housekeeping:
  job: avoid missed or careless housekeeping
  only: housekeeping
  bad: poor, bad, terrible, awful, inconsistent, spotty, sloppy, slow, late, verb:forget, verb:skip
  good: good, great, excellent, thorough, efficient, prompt
recovery:
  job: avoid complaints going unresolved
  bad: unresolved, unanswered
  good: verb:fix, verb:resolve, verb:apologize, verb:apologise, verb:respond, verb:rectify, verb:compensate, has:apology,
    has:compensation, has:response, has:reply
upgrade:
  job: get an upgrade
  only: reservations, rooms, check-in
  good: upgraded, verb:upgrade, has:upgrade
bookings:
  job: get the room that was booked
  only: reservations
  bad: overbooked, oversold, verb:overbook, verb:oversell, verb:lose, verb:request, verb:reserve, verb:book, verb:promise,
    verb:guarantee
  good: verb:honor, verb:honour, verb:find, has:record, has:reservation
early_arrival:
  job: get an early check-in
  only: check-in
  either: early
late_departure:
  job: get a late check-out
  only: check-out
  either: late
fridge:
  job: avoid rooms with no fridge or microwave
  good: has:fridge, has:refrigerator, has:frig, has:mini-fridge, has:microwave
coffee_maker:
  job: avoid rooms with no coffee maker or kettle
  good: has:coffee maker, has:coffeemaker, has:coffee machine, has:coffee pot, has:kettle, has:making facility
outlets:
  job: avoid a shortage of power outlets
  good: has:outlet, has:socket
accuracy:
  job: avoid billing mistakes
  only: bills
  bad: wrong, incorrect, erroneous, inaccurate, unauthorized, duplicate, noun:error, noun:mistake, noun:discrepancy,
    verb:dispute
  good: correct, accurate
billing:
  job: avoid billing mistakes
  bad: overcharged, verb:overcharge, noun:overcharge
  aspects: value.billing
