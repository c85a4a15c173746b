# What guests' nouns are called in a job. Each name reads well after an adjective: "dirty carpets", "slow Wi-Fi".
# Other words for it are in the singular. A noun that isn't listed is kept as written, and merged by its embedding.
rooms: room, bedroom, suite, hotel, property, place, accommodation, building, guestroom, interior, facility, resort
furnishings: furnishing, furniture, decor, decoration, wallpaper, paint, curtain, drape, sofa, couch, chair, fitting, fixture
carpets: carpet, carpeting, rug, floor, flooring
walls: wall, ceiling, soundproofing, insulation, proofing, sound proofing
windows: window
beds: bed, mattress, king bed, sofa bed
pillows: pillow
bed linen: linen, sheet, bedding, duvet, comforter, blanket, bedspread, pillowcase, pillow case
towels: towel, washcloth
bathrooms: bathroom, bath room, restroom, washroom, tile, grout
showers: shower, shower head, showerhead, tub, bathtub, bath, shower curtain, drain
toilets: toilet
sinks: sink, basin, faucet, tap
water: water
water pressure: pressure, water pressure, shower pressure
toiletries: toiletries, toiletry, shampoo, soap
air conditioning: air conditioning, conditioning, conditioner, air conditioner, air-conditioning, air-conditioner,
  airconditioning, aircon, air con, air-con, con, a/c, ac, a/c unit, ac unit, conditioning unit, hvac, heating, heater,
  thermostat, temperature, temp, fan, ventilation, temperature control, climate control
TVs: tv, television, remote, tv set, channel
fridges: fridge, refrigerator, frig, mini-fridge, microwave
minibars: minibar, mini-bar, mini bar
coffee makers: coffee maker, coffeemaker, coffee machine, coffee pot, kettle, making facility
safes: safe
lights: light, lighting, lamp, bulb
power outlets: outlet, socket, plug
key cards: key, key card, keycard, lock
phones: phone, telephone
views: view
Wi-Fi: wifi, wi-fi, wi fi, internet, wireless, internet access, wifi access, wi-fi access, connection, broadband, signal,
  internet service, wifi service, internet speed, internet usage, internet use
parking: parking, car park, carpark, garage, valet, parking lot, valet service, parking space, car, self-parking
elevators: elevator, lift
corridors: corridor, hallway, hall
lobbies: lobby, foyer, lobby area, reception area
pools: pool, pool area, hot tub, jacuzzi, whirlpool
gyms: gym, fitness center, fitness centre, fitness room, exercise room, workout room, health club, spa
executive lounges: lounge
shuttles: shuttle, shuttle bus, shuttle service, bus, van, transfer
breakfast: breakfast, breakfast buffet, buffet, egg, breakfast food
food: food, restaurant, meal, dinner, lunch, menu, burger, steak, sandwich
drinks: drink, bar, beer, wine, cocktail, beverage, soda
coffee: coffee, tea
bottled water: bottle, water bottle
room service: room service
service: service
staff: staff, employee, receptionist, reception, desk, clerk, people, personnel, person, lady, woman, man, girl, guy,
  agent, manager, management, concierge, waiter, waitress, server, bartender, member, attendant, everyone, porter, doorman
housekeeping: housekeeping, housekeeper, maid, maid service, housekeeping service, house keeping, cleaner
check-in: check-in, checkin, check in, check-in process, check in process, registration
check-out: check-out, checkout, check out
bills: bill, invoice, folio, billing
taxis: taxi, taxis, cab, taxi ride, cab ride
reservations: reservation, booking
luggage: luggage, bag, baggage, suitcase
the street: street, road, traffic, highway, freeway, motorway, interstate, train, tram, plane, airplane, aircraft, siren
other guests: guest, neighbor, neighbour, kid, child, party, next door
