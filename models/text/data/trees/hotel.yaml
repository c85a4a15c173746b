# What guests have opinions about in a hotel. The format is in docs/training.md.
domain: hotel
areas:
  staff:
    name: Staff
    criteria: [service, staff, front desk, check in]
    leaves:
      attitude:
        name: Staff attitude
        department: Front office
        description: staff being friendly, polite and welcoming, or rude and indifferent
        seeds: [staff, employee, receptionist, rude, friendly, polite, attitude, manner]
      service:
        name: Helpfulness and speed of service
        department: Front office
        description: service being helpful, attentive, competent and quick, or slow and careless
        seeds: [service, concierge, porter, bellman, doorman, helpful, attentive, unhelpful]
      check_in:
        name: Check-in and check-out
        department: Front office
        description: the wait and the process at check-in or check-out, and the room being ready
        seeds: [check-in, checkin, check-out, checkout, queue, arrival]
      problem_handling:
        name: Handling of complaints
        department: Guest relations
        description: how complaints and problems are answered, fixed and made up for
        seeds: [complaint, complain, manager, management, apology, apologize, compensation]
      reservations:
        name: Bookings and requests honoured
        department: Reservations
        description: getting the room that was booked or asked for, upgrades and loyalty benefits
        seeds: [reservation, booking, upgrade, overbook, request]
      housekeeping:
        name: Housekeeping service
        department: Housekeeping
        description: the room being serviced each day, and towels and supplies being replaced
        seeds: [housekeeping, housekeeper, maid, turndown]
  location:
    name: Location
    criteria: [location]
    leaves:
      convenience:
        name: Convenience of the location
        department: Ownership
        changeable: false
        description: how close the hotel is to sights, shops, transport, the airport or the beach
        seeds: [location, locate, situate, distance, central, metro, subway]
      neighbourhood:
        name: Neighbourhood
        department: Ownership
        changeable: false
        description: how pleasant, quiet and safe the surrounding streets are
        seeds: [neighbourhood, neighborhood, district, surroundings]
  room:
    name: Room
    criteria: [rooms, room, comfort, sleep quality]
    leaves:
      condition:
        name: Room condition and decor
        department: Engineering
        description: the room in general, its decor and furniture, and whether it is fresh or worn
        seeds: [room, suite, decor, furniture, wallpaper, dated, shabby, renovation]
      size:
        name: Room size
        department: Ownership
        changeable: false
        description: the room being spacious, or small and cramped
        seeds: [spacious, cramped, tiny, roomy, space]
      bed:
        name: Beds and pillows
        department: Housekeeping
        description: the comfort of the bed, mattress, pillows and bedding
        seeds: [bed, mattress, pillow, duvet, bedding]
      noise:
        name: Noise
        department: Engineering
        description: quiet in the room, or noise from streets, neighbours, corridors and machines
        seeds: [noise, noisy, loud, quiet, soundproofing, earplug]
      climate:
        name: Air conditioning and heating
        department: Engineering
        description: air conditioning, heating, ventilation and the temperature of the room
        seeds: [aircon, conditioning, conditioner, a/c, heating, heater, thermostat, stuffy]
      bathroom:
        name: Bathroom and shower
        department: Engineering
        description: the bathroom, shower, hot water, water pressure, toilet and toiletries
        seeds: [bathroom, shower, toilet, tub, bath, sink, toiletries]
      equipment:
        name: In-room equipment
        department: Engineering
        description: television, fridge, kettle, safe, lighting, sockets, key cards and other things in the room
        seeds: [tv, television, fridge, kettle, minibar, microwave, socket, outlet, lighting, amenity]
      view:
        name: View
        department: Ownership
        changeable: false
        description: the view from the window or balcony
        seeds: [view, balcony, overlook]
  cleanliness:
    name: Cleanliness
    criteria: [cleanliness, clean]
    leaves:
      room:
        name: Cleanliness of rooms
        department: Housekeeping
        description: the room, linen, carpet and the hotel in general being clean, or dirty and stained
        seeds: [clean, dirty, filthy, stain, dust, dusty, spotless, cleanliness]
      bathroom:
        name: Cleanliness of bathrooms
        department: Housekeeping
        description: a clean bathroom, or mould, hair and grime in the shower, tub or toilet
        seeds: [mould, mold, mildew, grout, grime]
      smell:
        name: Smells and smoke
        department: Housekeeping
        description: smells of smoke, damp or drains
        seeds: [smell, odor, odour, stink, stench, musty, smoke]
      pests:
        name: Pests
        department: Housekeeping
        incident: true
        description: bed bugs, cockroaches, ants, mice and other pests
        seeds: [bug, bedbug, cockroach, roach, ant, mouse, rat, insect, flea]
  food:
    name: Food and drink
    criteria: [food, breakfast, catering, dining]
    leaves:
      breakfast:
        name: Breakfast
        department: Food and beverage
        description: the quality and choice of breakfast
        seeds: [breakfast, egg, pastry, waffle, omelette]
      restaurant:
        name: Restaurant
        department: Food and beverage
        description: the hotel's restaurants, and its food at lunch and dinner
        seeds: [restaurant, food, dinner, lunch, meal, menu, buffet]
      bar:
        name: Bar and drinks
        department: Food and beverage
        description: the bar, drinks, coffee and snacks
        seeds: [bar, drink, cocktail, wine, beer, coffee]
      room_service:
        name: Room service
        department: Food and beverage
        description: food and drink brought to the room
        seeds: [room service]
  value:
    name: Value
    criteria: [value, value for money, price]
    leaves:
      price:
        name: Value for money
        department: Revenue management
        description: the room rate, and whether the stay was worth its price
        seeds: [price, rate, value, expensive, overpriced, bargain, worth, money]
      fees:
        name: Extra charges
        department: Revenue management
        description: resort fees, and what is charged or free for internet, parking, breakfast and other extras
        seeds: [fee, surcharge, extra, complimentary, free]
      billing:
        name: Billing errors
        department: Finance
        incident: true
        description: wrong or double charges, deposits held and refunds not paid
        seeds: [bill, billing, overcharge, refund, deposit, invoice]
  facilities:
    name: Facilities
    criteria: [facilities, business service, wifi, amenities]
    leaves:
      wifi:
        name: Wi-Fi
        department: IT
        description: whether the internet connection works and is fast
        seeds: [wifi, wi-fi, internet, wireless]
      parking:
        name: Parking
        department: Front office
        description: finding a parking space, the garage and valet parking
        seeds: [parking, garage, valet]
      leisure:
        name: Pool, gym and spa
        department: Leisure
        description: the pool, gym, spa, the hotel's beach, activities and entertainment
        seeds: [pool, gym, spa, sauna, fitness, jacuzzi, lounger, entertainment]
      lifts:
        name: Lifts
        department: Engineering
        description: lifts, stairs and getting around the building
        seeds: [lift, elevator, stair]
      public_areas:
        name: Lobby and public areas
        department: Engineering
        description: the lobby, corridors, grounds, business centre, meeting rooms and the building itself
        seeds: [lobby, corridor, hallway, grounds, garden, facility]
      lounge:
        name: Executive lounge
        department: Food and beverage
        description: the executive or club lounge
        seeds: [lounge]
      shuttle:
        name: Shuttle
        department: Front office
        description: the hotel's shuttle bus and airport transfer
        seeds: [shuttle, transfer]
      safety:
        name: Safety and security
        department: Security
        incident: true
        description: theft, intruders, broken locks, injuries, hazards and feeling safe in the hotel
        seeds: [security, theft, steal, unsafe, hazard, injury, intruder]
