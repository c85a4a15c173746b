# Small closed lists that the grammar of jobs uses. Nouns are in the singular, and verbs are lemmas.
guests: i, we, you, us, me, wife, husband
pronouns: i, we, you, us, me, it, they, them, he, she, him, her, this, that, these, those, there, which, what, who, one,
  ones, all, both, some, any, everything, anything, something, nothing, someone, anyone, myself, ourselves, itself, ours
empty_nouns: thing, time, day, night, week, weekend, hour, minute, morning, evening, year, lot, bit, way, stay, experience,
  problem, issue, trip, visit, review, reason, part, side, point, kind, sort, type, couple, rest, idea, money, dollar, euro,
  pound, extra, more, much, less, amount, price, rate, cost, charge, fee, area, privilege, use, access, option, choice
# A job with one of these verbs says nothing that a hotel could act on: "stay hotel", "have room", "recommend hotel".
empty_verbs: be, have, do, stay, recommend, think, say, feel, like, love, enjoy, hate, expect, know, want, go, come, see,
  look, seem, believe, guess, mean, hope, wish, understand, decide, try, need, arrive, return, visit, spend, give, take,
  make, put, keep, let, tell, read, write, notice, realize, realise, discover, consider, choose, appreciate, mind, agree,
  suggest, imagine, rate, travel, end, experience, encounter, suppose, wonder, miss, prefer, avoid, fault, beat, mention,
  wait, pay, charge
# These say something only with an object other than the room or the hotel.
light_verbs: get, book, use, leave, receive, offer, reserve, check
# Verbs that are a job with no object.
whole_verbs: complain, park, move, shower, swim
price_nouns: fee, charge, price, cost, rate, surcharge
paying_verbs: pay, charge
queue_nouns: wait, line, queue, lineup, delay
long_times: forever, ages, long, hour, hours, minutes, mins, while
# What an infinitive hangs on: "had to call", "unable to open".
duties: have, need, force
hindrances: unable, impossible, fail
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
  facilities.wifi: Wi-Fi
  facilities.parking: parking
  facilities.lifts: elevators
  facilities.shuttle: shuttles
