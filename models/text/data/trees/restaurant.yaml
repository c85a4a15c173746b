# What guests have opinions about in a restaurant. The format is in docs/training.md.
domain: restaurant
areas:
  food:
    name: Food and drink
    criteria: [food, taste, drinks]
    leaves:
      taste:
        name: Taste and cooking
        department: Kitchen
        description: how the dishes taste, and whether they are fresh, hot and well cooked
        seeds: [food, dish, meal, taste, flavour, flavor, delicious, bland, overcooked, undercooked, steak, pizza, pasta,
                burger, fish, chicken, salad, soup, sauce, starter, appetizer, dessert]
        issues:
          bland-food: {name: Bland food, action: Taste and season each dish}
          overseasoned: {name: "Too salty, sweet or spicy", action: Standardise the seasoning}
          overcooked: {name: "Overcooked, dry or tough food", action: Check cooking times}
          undercooked: {name: Undercooked food, action: Probe food before it is served}
          cold-food: {name: Food served cold, action: Serve dishes as soon as they are ready}
          greasy-food: {name: Greasy or soggy food, action: Change the oil and drain fried food}
          not-fresh: {name: "Stale, frozen or poor ingredients", action: Review suppliers and stock rotation}
          not-as-described: {name: Dishes not authentic or not as described, action: Match the recipes to the menu}
          poor-presentation: {name: Careless presentation, action: Set a plating standard}
          inconsistent-food: {name: Quality varies or has slipped, action: Cook to written recipes}
      portions:
        name: Portions
        department: Kitchen
        description: the size of the portions
        seeds: [portion, serving, helping]
        issues:
          small-portions: {name: Small portions, action: Review portion sizes}
          skimpy-ingredients: {name: "Too little meat, filling or topping", action: Weigh the main ingredients}
          oversized-portions: {name: Portions too large, action: Offer smaller plates}
      menu:
        name: Menu and choice
        department: Kitchen
        description: the choice on the menu, also for children and special diets
        seeds: [menu, choice, selection, variety, vegetarian, vegan, gluten]
        issues:
          limited-menu: {name: Limited menu, action: Widen or rotate the menu}
          special-diets: {name: Little for special diets, action: Add and label suitable dishes}
          childrens-menu: {name: Little for children, action: Add a children's menu}
          dishes-unavailable: {name: Dishes sold out, action: Forecast demand and update the menu}
          confusing-menu: {name: Confusing menu, action: Describe and price each dish clearly}
      bar:
        name: Drinks
        department: Bar
        description: wine, cocktails, beer and coffee
        seeds: [drink, wine, cocktail, beer, coffee]
        issues:
          poor-drinks: {name: "Weak, warm or badly made drinks", action: Train the bar to set recipes}
          limited-drinks: {name: Limited drinks list, action: Widen the drinks list}
          poor-coffee: {name: Poor coffee or tea, action: Service the machine and train staff}
      safety:
        name: Food safety
        department: Kitchen
        description: food poisoning, allergic reactions and foreign objects in the food
        seeds: [poisoning, allergic reaction, vomit, rotten]
        issues:
          food-poisoning: {name: Illness after eating, action: "Investigate, and audit the kitchen"}
          foreign-object: {name: Hair or objects in food, action: Enforce hair nets and plate checks}
          allergen-handling: {name: Allergies mishandled, action: Retrain staff on allergens}
          spoiled-food: {name: Spoiled food served, action: Check dates and storage}
  staff:
    name: Service
    criteria: [service, staff]
    leaves:
      attitude:
        name: Staff attitude
        department: Front of house
        description: staff being friendly and polite, or rude and indifferent
        seeds: [staff, waiter, waitress, server, host, rude, friendly]
        issues:
          rude-staff: {name: Rude or unfriendly staff, action: Coach the team in welcome and courtesy}
          discrimination: {name: Guests feel discriminated against, action: "Investigate, and train staff in equal treatment"}
          pushy-selling: {name: Pushy selling or asking for tips, action: Stop upselling and tip requests}
      service:
        name: Attentiveness
        department: Front of house
        description: service being attentive and competent, or careless
        seeds: [service, attentive]
        issues:
          inattentive-staff: {name: Inattentive staff, action: Give each server a section to watch}
          wrong-order: {name: Wrong or missing items, action: "Read orders back, and check them"}
          rushed: {name: Guests feel rushed, action: Let tables finish}
          untrained-staff: {name: Disorganised or untrained staff, action: Train staff on the menu and service}
          dishes-out-of-step: {name: Dishes arrive at different times, action: Send each table's dishes together, owner: Kitchen}
          poor-packaging: {name: Takeaway badly packed, action: Use better packaging, owner: Kitchen}
      wait:
        name: Waiting
        department: Front of house
        description: the wait for a table, for the food or for the bill
        seeds: [wait, slow, queue, delay]
        issues:
          table-wait: {name: Long wait for a table, action: Quote true waits and manage the queue}
          food-wait: {name: Slow service of food and drinks, action: Track and cut ticket times, owner: Kitchen}
          bill-wait: {name: Long wait to pay, action: Take payment at the table}
          late-delivery: {name: Late delivery or takeaway, action: Quote true times and track drivers}
      reservations:
        name: Bookings honoured
        department: Front of house
        description: getting the table that was booked
        seeds: [reservation, booking]
        issues:
          booking-not-honoured: {name: Booking lost or not honoured, action: Keep one booking diary}
          hard-to-book: {name: Hard to book or reach, action: Answer calls and take bookings online}
          opening-hours: {name: Closed when advertised as open, action: Keep to the published hours}
      problem_handling:
        name: Handling of complaints
        department: Management
        description: how complaints and mistakes are answered
        seeds: [complaint, manager, apology]
        issues:
          complaint-ignored: {name: Complaints ignored or argued with, action: Have a manager answer each complaint}
          no-compensation: {name: No refund or replacement offered, action: Let servers make amends on the spot}
  ambience:
    name: Ambience
    criteria: [ambience, ambiance, atmosphere]
    leaves:
      atmosphere:
        name: Atmosphere and decor
        department: Management
        description: the atmosphere, decor and lighting
        seeds: [atmosphere, ambience, ambiance, decor, vibe, interior, lighting]
        issues:
          dated-decor: {name: Dated or drab decor, action: Refresh the decor}
          poor-lighting: {name: Too dark or too bright, action: Adjust the lighting}
          room-temperature: {name: "Too hot, cold or draughty", action: Service heating and cooling}
          smoke-and-smells: {name: Smoke or smells, action: Improve the extraction}
      noise:
        name: Noise
        department: Management
        description: noise and the loudness of music
        seeds: [noise, noisy, loud, music, quiet]
        issues:
          loud-music: {name: Loud music, action: Turn the music down}
          noisy-room: {name: Too noisy to talk, action: Add sound-absorbing panels}
      seating:
        name: Seating
        department: Front of house
        description: the comfort and spacing of tables and seats
        seeds: [seat, seating, chair, booth, terrace, patio, cramped]
        issues:
          cramped-tables: {name: "Cramped, crowded tables", action: Space the tables out}
          uncomfortable-seats: {name: Uncomfortable seats or tables, action: Replace or repair the furniture}
          bad-table: {name: Given a bad table, action: Move or screen the worst tables}
          poor-access: {name: Hard for wheelchairs or pushchairs, action: Add a ramp and clear the aisles}
  cleanliness:
    name: Cleanliness
    criteria: [cleanliness, hygiene]
    leaves:
      room:
        name: Cleanliness
        department: Front of house
        description: clean or dirty tables, tableware, floors and toilets
        seeds: [clean, dirty, sticky, filthy]
        issues:
          dirty-tables: {name: Dirty tables or floors, action: Wipe and sweep between guests}
          dirty-tableware: {name: "Dirty plates, glasses or cutlery", action: Check the dishwasher and polish}
          dirty-toilets: {name: Dirty toilets, action: Check the toilets hourly}
          staff-hygiene: {name: Unhygienic food handling, action: Retrain staff in hygiene, owner: Kitchen}
      pests:
        name: Pests
        department: Management
        description: flies, cockroaches and mice
        seeds: [cockroach, roach, mouse, rat, insect]
        issues:
          insects: {name: "Flies, cockroaches or other insects", action: Call pest control}
          rodents: {name: Mice or rats, action: Call pest control and seal gaps}
  value:
    name: Value
    criteria: [value, price]
    leaves:
      price:
        name: Value for money
        department: Management
        description: prices, and whether the meal was worth them
        seeds: [price, value, expensive, overpriced, worth]
        issues:
          drink-prices: {name: Expensive drinks, action: Review drink prices}
          extra-charges: {name: Service charges and paid extras, action: Show every charge on the menu}
      billing:
        name: Billing errors
        department: Finance
        description: wrong or double charges
        seeds: [overcharge, refund]
        issues:
          billing-error: {name: Wrong or double charges, action: Check each bill against the order}
          payment-trouble: {name: Cards or vouchers refused, action: Accept more ways to pay}
  location:
    name: Location
    criteria: [location]
    leaves:
      convenience:
        name: Convenience of the location
        department: Ownership
        changeable: false
        description: how easy the restaurant is to reach
        seeds: [location]
        issues:
          no-parking: {name: Hard to park, action: Point guests to parking nearby}
          hard-to-find: {name: Hard to find or reach, action: Improve signs and directions}
