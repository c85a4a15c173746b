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
        issues:
          rude-staff: {name: Rude or unfriendly staff, action: Coach the team in welcome and courtesy}
          discrimination: {name: Guests feel discriminated against, action: "Investigate, and train staff in equal treatment"}
          pushy-selling: {name: Pushy selling or asking for tips, action: Stop sales pitches and tip requests}
      service:
        name: Helpfulness and speed of service
        department: Front office
        description: service being helpful, attentive, competent and quick, or slow and careless
        seeds: [service, concierge, porter, bellman, doorman, helpful, attentive, unhelpful]
        issues:
          unhelpful-staff: {name: Unhelpful or inattentive staff, action: Coach staff to offer help and own requests}
          slow-service: {name: Slow service or too few staff, action: Match staffing to busy hours}
          untrained-staff: {name: Wrong information or untrained staff, action: Brief staff on the hotel and its area}
          request-forgotten: {name: Requests forgotten, action: Log each request and check it off}
          calls-unanswered: {name: Calls and messages unanswered, action: Set and track an answering time}
          language-barrier: {name: Language barrier, action: Roster staff who speak guests' languages}
          luggage-help: {name: No help or storage for luggage, action: Offer porters and a luggage room}
          missing-information: {name: Guests not told what they need to know, action: Explain services and disruptions before and at arrival}
          laundry-service: {name: Laundry service missing or poor, action: Provide a reliable laundry service}
          lost-property: {name: Lost property not returned, action: Log and return what guests leave}
      check_in:
        name: Check-in and check-out
        department: Front office
        description: the wait and the process at check-in or check-out, and the room being ready
        seeds: [check-in, checkin, check-out, checkout, queue, arrival]
        issues:
          check-in-wait: {name: Long wait at check-in or check-out, action: Staff the desk for arrival peaks}
          room-not-ready: {name: Room not ready on time, action: Clean rooms in order of arrival}
          check-in-times: {name: Inflexible check-in or check-out times, action: Offer early and late options}
          check-in-errors: {name: Confusing or mistaken check-in, action: Simplify the steps and check the details}
      problem_handling:
        name: Handling of complaints
        department: Guest relations
        description: how complaints and problems are answered, fixed and made up for
        seeds: [complaint, complain, manager, management, apology, apologize, compensation]
        issues:
          complaint-ignored: {name: Complaints ignored or brushed off, action: Give each complaint an owner and a reply}
          repair-not-done: {name: Reported faults not repaired, action: Track each fault until it is fixed, owner: Engineering}
          room-change-handling: {name: Room changes refused or badly handled, action: Keep spare rooms and help with the move}
          no-compensation: {name: No fair compensation offered, action: Let the desk make amends on the spot}
      reservations:
        name: Bookings and requests honoured
        department: Reservations
        description: getting the room that was booked or asked for, upgrades and loyalty benefits
        seeds: [reservation, booking, upgrade, overbook, request]
        issues:
          room-not-as-booked: {name: Room or beds not as booked, action: Assign the booked room type before arrival}
          room-request-ignored: {name: Room requests not honoured, action: Check requests when assigning rooms}
          booking-mishandled: {name: "Booking lost, wrong or hard to change", action: Reconcile bookings from every channel}
          overbooking: {name: Overbooked and sent elsewhere, action: Lower the overbooking limit}
          loyalty-benefits: {name: Upgrades or loyalty benefits not given, action: Flag members and honour their benefits}
          occasion-ignored: {name: Special occasions overlooked, action: Note occasions and prepare for them}
          misleading-listing: {name: Photos or description misleading, action: Correct the listing, owner: Marketing}
      housekeeping:
        name: Housekeeping service
        department: Housekeeping
        description: the room being serviced each day, and towels and supplies being replaced
        seeds: [housekeeping, housekeeper, maid, turndown]
        issues:
          room-not-serviced: {name: "Room not serviced, or serviced late", action: Service each room daily and on time}
          towels-not-supplied: {name: Towels or linen missing or not changed, action: Stock towels and linen for each guest}
          toiletries-not-restocked: {name: Toiletries or toilet paper not restocked, action: Add bathroom supplies to the checklist}
          refreshments-not-restocked: {name: "Water, tea or coffee not restocked", action: Restock refreshments at each service}
          housekeeping-intrusion: {name: Housekeepers disturb guests, action: "Knock, wait and respect the sign"}
          careless-housekeeping: {name: Careless daily service, action: Inspect serviced rooms}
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
        issues:
          far-from-sights: {name: Far from the centre or the sights, action: "State distances, and offer transport"}
          far-from-transport: {name: Far from public transport, action: "Give routes, or offer a transfer"}
          nothing-nearby: {name: Few shops or restaurants nearby, action: "List what is near, and stock essentials"}
          hard-to-find: {name: Hard to find or reach, action: Improve signs and directions}
      neighbourhood:
        name: Neighbourhood
        department: Ownership
        changeable: false
        description: how pleasant, quiet and safe the surrounding streets are
        seeds: [neighbourhood, neighborhood, district, surroundings]
        issues:
          rough-area: {name: Area feels rough or unsafe, action: Light the entrance and advise on routes}
          busy-area: {name: "Busy, crowded or unattractive surroundings", action: Describe the area honestly}
          roadworks: {name: Works in the street outside, action: Warn guests before arrival}
  room:
    name: Room
    criteria: [rooms, room, comfort, sleep quality]
    leaves:
      condition:
        name: Room condition and decor
        department: Engineering
        description: the room in general, its decor and furniture, and whether it is fresh or worn
        seeds: [room, suite, decor, furniture, wallpaper, dated, shabby, renovation]
        issues:
          dated-worn: {name: "Dated, worn rooms", action: Refurbish the rooms}
          basic-plain-room: {name: "Bare, basic rooms", action: Add decor and comforts}
          room-damage: {name: "Damaged walls, paint, doors or ceilings", action: "Patch, paint and repair"}
          worn-carpet: {name: Worn carpets or floors, action: Replace the flooring}
          worn-furniture: {name: Worn or broken furniture, action: Repair or replace the furniture}
          lack-of-furniture: {name: "No chair, desk or table", action: Add a seat and a work surface}
          dark-room: {name: Dark rooms, action: Add lamps and brighter bulbs}
          decor-style: {name: Decor or layout disliked, action: Review the design at the next refit}
          water-leak: {name: Leaks or damp in the room, action: Find and seal the leak}
          lack-of-privacy: {name: Lack of privacy, action: Add screens or frosted glass}
      size:
        name: Room size
        department: Ownership
        changeable: false
        description: the room being spacious, or small and cramped
        seeds: [spacious, cramped, tiny, roomy, space]
        issues:
          small-room: {name: Small rooms, action: "State sizes, and free up floor space"}
          lack-of-storage: {name: Too little storage, action: "Add hooks, hangers and luggage racks", owner: Engineering}
          small-balcony: {name: Small or missing balcony, action: State which rooms have a balcony}
      bed:
        name: Beds and pillows
        department: Housekeeping
        description: the comfort of the bed, mattress, pillows and bedding
        seeds: [bed, mattress, pillow, duvet, bedding]
        issues:
          uncomfortable-bed: {name: Uncomfortable beds, action: Test and replace mattresses}
          hard-bed: {name: Hard beds, action: Offer mattress toppers}
          worn-soft-mattress: {name: Sagging or soft mattresses, action: Replace worn mattresses}
          creaky-broken-bed: {name: Creaking or broken beds, action: Tighten or replace bed frames, owner: Engineering}
          small-bed: {name: Beds too small, action: "Fit larger beds, or state sizes"}
          poor-pillows: {name: Poor or too few pillows, action: Renew pillows and offer a choice}
          poor-bedding: {name: "Poor sheets, duvets or blankets", action: Renew the bedding}
          joined-beds: {name: Two beds pushed together, action: Use true doubles or bridging toppers}
          extra-bed: {name: "Poor sofa beds, cots or extra beds", action: Renew sofa beds and cots}
      noise:
        name: Noise
        department: Engineering
        description: quiet in the room, or noise from streets, neighbours, corridors and machines
        seeds: [noise, noisy, loud, quiet, soundproofing, earplug]
        issues:
          street-noise: {name: Street noise, action: Fit better glazing}
          thin-walls: {name: Thin walls and noisy neighbours, action: Soundproof walls and connecting doors}
          corridor-noise: {name: Corridor noise and slamming doors, action: Fit door closers and seals}
          loud-air-conditioner: {name: Loud air conditioning or heating, action: Service or replace noisy units}
          construction-noise: {name: Building work noise, action: Limit working hours and warn guests}
          music-noise: {name: Music from bars or events, action: Set a curfew and a volume limit}
          lift-noise: {name: Noise from lifts, action: Insulate the shafts}
          plumbing-noise: {name: Noisy pipes, action: Secure and insulate the pipes}
          machine-noise: {name: "Humming fridges, fans or machinery", action: Service or isolate the machines}
          aircraft-train-noise: {name: Aircraft or train noise, action: Fit better glazing and offer quiet rooms}
          service-noise: {name: "Noise from deliveries, bins or staff", action: Move noisy work to later hours}
      climate:
        name: Air conditioning and heating
        department: Engineering
        description: air conditioning, heating, ventilation and the temperature of the room
        seeds: [aircon, conditioning, conditioner, a/c, heating, heater, thermostat, stuffy]
        issues:
          ac-not-working: {name: Air conditioning weak or broken, action: Service the air conditioners}
          no-air-conditioning: {name: No air conditioning, action: Install cooling or supply fans}
          room-too-hot: {name: Rooms too hot, action: Rebalance heating and cooling}
          cold-heating: {name: Cold rooms or weak heating, action: Service the heating}
          temperature-control: {name: Temperature can't be controlled, action: Fit working thermostats}
          poor-ventilation: {name: Stuffy or humid rooms, action: Improve the ventilation}
          window-wont-open: {name: Windows don't open, action: "Free the windows, with safety stays"}
          draughty-windows: {name: Draughty windows or doors, action: Seal windows and doors}
      bathroom:
        name: Bathroom and shower
        department: Engineering
        description: the bathroom, shower, hot water, water pressure, toilet and toiletries
        seeds: [bathroom, shower, toilet, tub, bath, sink, toiletries]
        issues:
          dated-bathroom: {name: "Dated, worn or basic bathrooms", action: Refurbish the bathrooms}
          small-bathroom: {name: Cramped bathrooms, action: Rework the layout, owner: Ownership}
          weak-water-pressure: {name: Weak water pressure, action: Descale shower heads and check pumps}
          no-hot-water: {name: No hot water, action: Check boilers and circulation}
          unstable-water-temperature: {name: Water runs hot and cold, action: Fit thermostatic mixers}
          broken-shower-tap: {name: Broken or awkward showers and taps, action: Repair or replace the fittings}
          blocked-drain: {name: Slow or blocked drains, action: Clear the drains}
          shower-floods-floor: {name: Shower floods the floor, action: Fit screens and renew seals}
          faulty-toilet: {name: Faulty toilets, action: Repair flushes and seats}
          toiletries-lacking: {name: Poor or missing toiletries, action: Upgrade the toiletries, owner: Housekeeping}
          poor-towels: {name: "Thin, rough or worn towels", action: Replace the towels, owner: Housekeeping}
          no-bathtub: {name: No bathtub, action: State which rooms have a bath}
          no-bidet: {name: No bidet, action: Fit bidet sprays}
          bath-accessibility: {name: Bath or shower hard to get into, action: Fit walk-in showers and grab rails}
          bathroom-door: {name: Bathroom door faulty or not private, action: Fit solid doors that close}
          sink-bath-plug: {name: Missing or faulty plugs, action: Replace the plugs}
          bathroom-shelves: {name: "No shelves, hooks or mirror in the bathroom", action: "Add shelves, hooks and mirrors"}
          bathroom-lighting: {name: Dim bathrooms, action: Light the mirror and shower}
          bathroom-ventilation: {name: Bathroom poorly ventilated, action: Fit or repair extractor fans}
      equipment:
        name: In-room equipment
        department: Engineering
        description: television, fridge, kettle, safe, lighting, sockets, key cards and other things in the room
        seeds: [tv, television, fridge, kettle, minibar, microwave, socket, outlet, lighting, amenity]
        issues:
          no-fridge: {name: No fridge or minibar, action: Provide fridges}
          no-kettle-coffee-maker: {name: No kettle or coffee maker, action: Provide kettles or coffee makers}
          tea-coffee-supplies: {name: "Too little tea, coffee or milk", action: "Stock more tea, coffee and milk", owner: Housekeeping}
          no-drinking-water: {name: No drinking water, action: Provide water or a refill point, owner: Housekeeping}
          cups-crockery-lacking: {name: "No cups, glasses or cutlery", action: Supply cups and glasses, owner: Housekeeping}
          no-microwave: {name: No microwave, action: "Provide microwaves, or a shared one"}
          kitchen-supplies: {name: Poorly equipped kitchenettes, action: Complete the kitchen inventory, owner: Housekeeping}
          broken-appliance: {name: "Broken fridges, phones or other appliances", action: Test appliances between stays}
          tv-not-working: {name: TV or remote not working, action: Test TVs and remotes}
          poor-tv: {name: "Small, old or missing TV", action: Fit modern TVs}
          tv-channels: {name: Few TV channels, action: Add channels and streaming}
          too-few-sockets: {name: Too few sockets, action: Add sockets by the bed}
          faulty-sockets: {name: Faulty sockets, action: Repair the sockets}
          broken-light: {name: Broken lights or confusing switches, action: Replace bulbs and label switches}
          curtains-blinds: {name: Curtains broken or let light in, action: Fit blackout curtains}
          hair-dryer: {name: Weak or missing hair dryer, action: Provide good hair dryers}
          room-safe: {name: Safe missing or broken, action: Provide working safes}
          key-cards: {name: Key cards fail, action: Service locks and card encoders}
          no-iron: {name: No iron or ironing board, action: Provide irons, owner: Housekeeping}
          no-bathrobes: {name: No robes or slippers, action: Provide robes and slippers, owner: Housekeeping}
          minibar-stock: {name: Minibar empty or poorly stocked, action: Review the minibar's range, owner: Food and beverage}
      view:
        name: View
        department: Ownership
        changeable: false
        description: the view from the window or balcony
        seeds: [view, balcony, overlook]
        issues:
          poor-view: {name: Poor view, action: Describe and price views honestly}
          no-window: {name: No window or daylight, action: Say so when selling these rooms}
  cleanliness:
    name: Cleanliness
    criteria: [cleanliness, clean]
    leaves:
      room:
        name: Cleanliness of rooms
        department: Housekeeping
        description: the room, linen, carpet and the hotel in general being clean, or dirty and stained
        seeds: [clean, dirty, filthy, stain, dust, dusty, spotless, cleanliness]
        issues:
          dirty-room: {name: Dirty or dusty rooms, action: "Deep-clean, and inspect before arrival"}
          dirty-linen: {name: Stained sheets or towels, action: Check linen before it is used}
          dirty-carpet-floor: {name: Dirty carpets or floors, action: Shampoo carpets and mop floors}
          items-left-in-room: {name: Earlier guests' rubbish left in the room, action: "Check drawers, bins and under beds"}
          room-mould: {name: Mould in the room, action: Treat the mould and its cause}
          dirty-crockery: {name: "Dirty cups, kettles or fridges", action: Wash or swap them for each guest}
          dirty-public-areas: {name: Dirty corridors and public areas, action: Add cleaning rounds}
      bathroom:
        name: Cleanliness of bathrooms
        department: Housekeeping
        description: a clean bathroom, or mould, hair and grime in the shower, tub or toilet
        seeds: [mould, mold, mildew, grout, grime]
        issues:
          dirty-bathroom: {name: Dirty bathrooms, action: "Deep-clean, and inspect before arrival"}
          bathroom-mould: {name: Mould in the bathroom, action: Renew grout and sealant}
      smell:
        name: Smells and smoke
        department: Housekeeping
        description: smells of smoke, damp or drains
        seeds: [smell, odor, odour, stink, stench, musty, smoke]
        issues:
          smoke-smell: {name: Smell of smoke, action: Enforce the smoking ban and treat rooms}
          musty-smell: {name: Musty or damp smell, action: "Dry and air rooms, and clean carpets"}
          drain-smell: {name: Smell of drains, action: Flush and reseal the traps, owner: Engineering}
          cooking-smell: {name: Cooking smells, action: Improve the kitchen's extraction, owner: Engineering}
          chemical-smell: {name: "Chemical, paint or perfume smell", action: "Use milder products, and air rooms"}
      pests:
        name: Pests
        department: Housekeeping
        description: bed bugs, cockroaches, ants, mice and other pests
        seeds: [bug, bedbug, cockroach, roach, ant, mouse, rat, insect, flea]
        issues:
          bed-bugs: {name: Bed bugs, action: Close the room and call pest control}
          cockroaches: {name: Cockroaches, action: Call pest control}
          rodents: {name: Mice or rats, action: Call pest control and seal gaps}
          ants: {name: Ants, action: Treat nests and entry points}
          insects: {name: "Mosquitoes, flies and other creatures", action: Fit screens and treat the grounds}
  food:
    name: Food and drink
    criteria: [food, breakfast, catering, dining]
    leaves:
      breakfast:
        name: Breakfast
        department: Food and beverage
        description: the quality and choice of breakfast
        seeds: [breakfast, egg, pastry, waffle, omelette]
        issues:
          breakfast-choice: {name: Little choice at breakfast, action: Widen and vary the breakfast}
          breakfast-quality: {name: Cold or poor breakfast food, action: "Cook in smaller batches, from better produce"}
          breakfast-crowded: {name: Crowds and queues at breakfast, action: Add seats or stagger the times}
          breakfast-not-refilled: {name: Buffet not refilled, action: Assign staff to refill the buffet}
          breakfast-service: {name: Slow service or uncleared tables at breakfast, action: Add staff at the peak}
          breakfast-hours: {name: Breakfast hours too short, action: Extend the hours}
          breakfast-drinks: {name: Poor coffee or juice at breakfast, action: Upgrade coffee and juice}
          no-breakfast: {name: No breakfast offered, action: Offer a breakfast}
      restaurant:
        name: Restaurant
        department: Food and beverage
        description: the hotel's restaurants, and its food at lunch and dinner
        seeds: [restaurant, food, dinner, lunch, meal, menu, buffet]
        issues:
          food-quality: {name: Poor food, action: Review recipes and cooking}
          food-prices: {name: Expensive meals, action: "Review prices, and add cheaper dishes"}
          limited-menu: {name: Limited or repetitive menu, action: Widen and rotate the menu}
          special-diets: {name: Little for special diets or children, action: Add and label suitable dishes}
          no-restaurant: {name: "No restaurant, or closed", action: "Open an outlet, or offer simple meals"}
          restaurant-hours: {name: Restaurant hours too short, action: Extend the hours}
          restaurant-crowded: {name: Crowded or noisy restaurant, action: Add seats or stagger sittings}
          table-booking: {name: Tables hard to book, action: Keep tables for hotel guests}
          slow-food-service: {name: Slow or poor restaurant service, action: "Add staff, and track waiting times"}
          dining-hygiene: {name: Poor food hygiene, action: Audit the kitchen and buffet}
      bar:
        name: Bar and drinks
        department: Food and beverage
        description: the bar, drinks, coffee and snacks
        seeds: [bar, drink, cocktail, wine, beer, coffee]
        issues:
          drink-prices: {name: Expensive drinks, action: Review drink prices}
          limited-drinks: {name: Poor or limited drinks, action: Improve the drinks list}
          no-bar: {name: "No bar, or closed early", action: Open the bar for longer}
          bar-crowded: {name: Crowded bar or slow bar service, action: Add bar staff and seats}
          no-coffee-available: {name: Nowhere to get coffee or snacks, action: Add a coffee point or vending machine}
      room_service:
        name: Room service
        department: Food and beverage
        description: food and drink brought to the room
        seeds: [room service]
        issues:
          no-room-service: {name: No room service, action: "Offer room service, or longer hours"}
          slow-room-service: {name: Slow or wrong room service, action: Check orders and track delivery times}
          room-service-food: {name: Poor or limited room service food, action: Revise the room service menu}
          room-service-prices: {name: Expensive room service, action: Review prices and tray charges}
          trays-not-collected: {name: Trays not collected, action: Add collection rounds}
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
        issues:
          breakfast-price: {name: Expensive breakfast, action: "Lower the price, or add a light option"}
          breakfast-not-included: {name: Breakfast not included, action: Offer rates with breakfast}
          parking-fee: {name: Parking charges, action: "Lower the charge, or include it"}
          wifi-fee: {name: Internet charges, action: Make Wi-Fi free}
          hidden-charges: {name: Resort fees and unexpected charges, action: Show the full price at booking}
          extra-charges: {name: Charges for small extras, action: Include small extras in the rate}
          minibar-prices: {name: Expensive minibar or water, action: Lower minibar prices}
      billing:
        name: Billing errors
        department: Finance
        description: wrong or double charges, deposits held and refunds not paid
        seeds: [bill, billing, overcharge, refund, deposit, invoice]
        issues:
          billing-error: {name: Wrong or double charges, action: Check each bill before charging}
          refund-refused: {name: Refunds refused or not paid, action: Review and pay open refunds}
          deposit-demanded: {name: Large or unexpected deposits, action: Lower the deposit and announce it}
          slow-deposit-refund: {name: Deposits released late, action: Release deposits at check-out}
          payment-trouble: {name: Trouble paying or getting an invoice, action: "Accept more ways to pay, and send invoices"}
  facilities:
    name: Facilities
    criteria: [facilities, business service, wifi, amenities]
    leaves:
      wifi:
        name: Wi-Fi
        department: IT
        description: whether the internet connection works and is fast
        seeds: [wifi, wi-fi, internet, wireless]
        issues:
          wifi-unreliable: {name: Slow or unreliable Wi-Fi, action: Add access points and bandwidth}
          no-wifi: {name: No Wi-Fi in the room, action: Extend Wi-Fi to all rooms}
          wifi-login: {name: Awkward Wi-Fi login, action: Simplify the login}
      parking:
        name: Parking
        department: Front office
        description: finding a parking space, the garage and valet parking
        seeds: [parking, garage, valet]
        issues:
          parking-shortage: {name: Too little parking, action: Add or reserve spaces}
          parking-access: {name: "Parking tight, far or hard to find", action: "Improve signs, markings and access"}
          slow-valet: {name: Slow or careless valet, action: Add valets at peak times}
          no-ev-charging: {name: No charging for electric cars, action: Install chargers}
      leisure:
        name: Pool, gym and spa
        department: Leisure
        description: the pool, gym, spa, the hotel's beach, activities and entertainment
        seeds: [pool, gym, spa, sauna, fitness, jacuzzi, lounger, entertainment]
        issues:
          leisure-facility-closed: {name: "Pool, gym or spa closed", action: "Reopen it, and announce closures"}
          leisure-hours: {name: Pool or gym hours too short, action: Extend the hours}
          no-pool-spa: {name: "No pool, gym or spa", action: Arrange access nearby}
          pool-cold: {name: Cold pool or hot tub, action: Heat the water, owner: Engineering}
          pool-gym-crowded: {name: Pool or gym small or crowded, action: Manage numbers at peak times}
          pool-upkeep: {name: Dirty or worn pool or spa, action: Clean and repair the pool area}
          no-loungers: {name: Too few loungers or pool towels, action: "Add loungers, and stop reserving"}
          poor-gym: {name: Poor gym equipment, action: Renew the gym's equipment}
          poor-beach: {name: Poor beach, action: Clean and tend the beach}
          poor-entertainment: {name: Poor entertainment or little for children, action: Improve the programme}
          poor-spa: {name: Poor spa treatments, action: Review treatments and booking}
      lifts:
        name: Lifts
        department: Engineering
        description: lifts, stairs and getting around the building
        seeds: [lift, elevator, stair]
        issues:
          lift-wait: {name: Slow or crowded lifts, action: Retune the lifts' dispatching}
          lift-faulty: {name: Lifts out of order, action: Overhaul the lifts}
          no-lift: {name: No lift or step-free access, action: "Add ramps or a lift, and help with bags"}
          small-lift: {name: Small or shabby lifts, action: Refurbish the lifts}
          long-walks-on-site: {name: Long walks to the room, action: Assign nearer rooms to those who need them, owner: Front office}
          poor-signage: {name: Hard to find the way inside, action: Improve the signs}
      public_areas:
        name: Lobby and public areas
        department: Engineering
        description: the lobby, corridors, grounds, business centre, meeting rooms and the building itself
        seeds: [lobby, corridor, hallway, grounds, garden, facility]
        issues:
          worn-public-areas: {name: Worn or dated public areas, action: Refurbish the lobby and corridors}
          dark-public-areas: {name: Dark lobby or corridors, action: Improve the lighting}
          lack-of-common-space: {name: Nowhere pleasant to sit, action: Add seating}
          overcrowded-hotel: {name: "Crowded, hectic lobby or hotel", action: Stagger groups and arrivals, owner: Front office}
          lobby-music: {name: Loud music in public areas, action: Turn the music down, owner: Front office}
          renovation-works: {name: Renovation during the stay, action: Screen off works and warn guests}
          grounds-upkeep: {name: Neglected grounds, action: Tend the grounds}
          business-centre: {name: Poor business or meeting facilities, action: Renew computers and meeting rooms}
          shop-lacking: {name: Poor or missing shop or amenities, action: Stock what guests ask for}
          too-little-character: {name: Too little atmosphere or theming, action: Add decor and touches of character}
      lounge:
        name: Executive lounge
        department: Food and beverage
        description: the executive or club lounge
        seeds: [lounge]
        issues:
          lounge-food: {name: Poor food or drinks in the lounge, action: Improve the lounge's offer}
          lounge-crowded: {name: Small or crowded lounge, action: Add seats or limit access}
          lounge-access: {name: Lounge closed or restricted, action: Extend hours and clarify access}
      shuttle:
        name: Shuttle
        department: Front office
        description: the hotel's shuttle bus and airport transfer
        seeds: [shuttle, transfer]
        issues:
          no-shuttle: {name: No shuttle, action: Offer a shuttle}
          shuttle-wait: {name: Shuttle late or infrequent, action: "Run more often, to a timetable"}
          shuttle-crowded: {name: Crowded shuttle, action: Add buses at peak times}
      safety:
        name: Safety and security
        department: Security
        description: theft, intruders, broken locks, injuries, hazards and feeling safe in the hotel
        seeds: [security, theft, steal, unsafe, hazard, injury, intruder]
        issues:
          theft: {name: Belongings stolen, action: "Investigate, and audit key use"}
          room-intrusion: {name: Strangers entered the room, action: Check room assignment and key issue}
          broken-lock: {name: Doors or windows don't lock, action: Repair the locks, owner: Engineering}
          safety-hazard: {name: Hazards and injuries, action: "Make it safe, and log the accident", owner: Engineering}
          fire-safety: {name: Fire alarms and fire safety, action: Test alarms and clear exits, owner: Engineering}
          access-control: {name: Anyone can walk in, action: Control entrances and lifts}
          security-checks: {name: Tiresome security checks, action: Speed up the checks}
