# Small closed lists that the grammar of jobs uses. Nouns are in the singular, and verbs are lemmas.
guests: i, we, you, us, me, wife, husband
pronouns: i, we, you, us, me, it, they, them, he, she, him, her, this, that, these, those, there, which, what, who, one,
  ones, all, both, some, any, everything, anything, something, nothing, someone, anyone, myself, ourselves, itself, ours
empty_nouns: thing, time, day, night, week, weekend, hour, minute, morning, evening, year, lot, bit, way, stay, experience,
  problem, issue, trip, visit, review, reason, part, side, point, kind, sort, type, couple, rest, idea, money, dollar, euro,
  pound, extra, more, much, less, amount, price, rate, cost, charge, fee, area, privilege, use, access, option, choice, chance, opportunity, feeling, impression, name, number,
  item, adult, family, buck, little, location, rack, work, quality, value, exchange, departure, amenity
# These leave the naming to the word before them: "heating system".
vague_nouns: system, unit, area, process, quality, level
# A job with one of these verbs says nothing that a hotel could act on: "stay hotel", "have room", "recommend hotel".
empty_verbs: be, have, do, stay, recommend, think, say, feel, like, love, enjoy, hate, expect, know, want, go, come, see,
  look, seem, believe, guess, mean, hope, wish, understand, decide, try, need, arrive, return, visit, spend, give, take,
  make, put, keep, let, tell, read, write, notice, realize, realise, discover, consider, choose, appreciate, mind, agree,
  suggest, imagine, rate, travel, end, experience, encounter, suppose, wonder, miss, prefer, avoid, fault, beat, mention,
  wait, pay, charge, bill, face, walk, overlook, ask, complain, attend, celebrate, eat, buy
# These say something only with an object other than the room or the hotel.
light_verbs: get, book, use, leave, receive, offer, reserve, check, request, enter
# Verbs that are a job with no object.
whole_verbs: sleep, shower, swim
price_nouns: fee, charge, price, cost, rate, surcharge
paying_verbs: pay, charge, bill
billing_slips: twice, double, incorrectly, wrongly, mistakenly, erroneously
queue_nouns: wait, line, queue, lineup, delay
long_times: forever, ages, long, time, hour, hours, minutes, mins, while
# What an infinitive hangs on: "had to call", "unable to open".
duties: have, need, force
hindrances: unable, impossible, fail
struggles: hard, difficult, tricky, awkward, struggle, confusing
# Verbs of coming by something, whose object takes "a" where others' takes "the".
getting_verbs: get, receive, request, book, reserve, order, rent, catch
mass_nouns: breakfast, lunch, dinner, brunch, food, coffee, tea, water, ice, service, room service, maintenance, security,
  reception, wifi, wi-fi, access, luggage, baggage, furniture, equipment, cutlery, glassware, silverware, laundry, underwear, alcohol,
  help, sleep, information, transport, transportation, entertainment, air, heat, sand, internet
# Errands that a guest would rather be spared, each with its job and its mood.
errands:
  change rooms: [change rooms, had to]
  switch rooms: [change rooms, had to]
  move rooms: [change rooms, had to]
  find parking: [find a parking space, did]
  carry luggage: [carry luggage, had to]
  drag luggage: [carry luggage, had to]
  haul luggage: [carry luggage, had to]
  lug luggage: [carry luggage, had to]
currencies: $, €, £, dollar, euro, pound, buck, usd, gbp, eur
# The job of waiting for each thing.
waits:
  check-in: wait to check in
  rooms: wait to check in
  check-out: wait to check out
  elevators: wait for elevators
  shuttles: wait for shuttles
  parking: wait for the valet
  luggage: wait for luggage
  room service: wait for room service
  food: wait for food and drinks
  drinks: wait for food and drinks
  coffee: wait for food and drinks
  breakfast: wait for food and drinks
# The thing that an opinion on each aspect is about, where the guest names none.
topics:
  staff.attitude: staff
  staff.service: staff
  staff.check_in: check-in
  staff.problem_handling: staff
  staff.reservations: reservations
  staff.housekeeping: housekeeping
  room.condition: rooms
  room.size: rooms
  room.bed: beds
  room.climate: air conditioning
  room.bathroom: bathrooms
  cleanliness.room: rooms
  cleanliness.bathroom: bathrooms
  food.breakfast: breakfast
  food.restaurant: food
  food.bar: drinks
  food.room_service: room service
  value.price: rooms
  value.billing: bills
  facilities.wifi: Wi-Fi
  facilities.parking: parking
  facilities.lifts: elevators
  facilities.shuttle: shuttles
