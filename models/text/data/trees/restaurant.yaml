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
      portions:
        name: Portions
        department: Kitchen
        description: the size of the portions
        seeds: [portion, serving, helping]
      menu:
        name: Menu and choice
        department: Kitchen
        description: the choice on the menu, also for children and special diets
        seeds: [menu, choice, selection, variety, vegetarian, vegan, gluten]
      bar:
        name: Drinks
        department: Bar
        description: wine, cocktails, beer and coffee
        seeds: [drink, wine, cocktail, beer, coffee]
      safety:
        name: Food safety
        department: Kitchen
        incident: true
        description: food poisoning, allergic reactions and foreign objects in the food
        seeds: [poisoning, allergic reaction, vomit, rotten]
  staff:
    name: Service
    criteria: [service, staff]
    leaves:
      attitude:
        name: Staff attitude
        department: Front of house
        description: staff being friendly and polite, or rude and indifferent
        seeds: [staff, waiter, waitress, server, host, rude, friendly]
      service:
        name: Attentiveness
        department: Front of house
        description: service being attentive and competent, or careless
        seeds: [service, attentive]
      wait:
        name: Waiting
        department: Front of house
        description: the wait for a table, for the food or for the bill
        seeds: [wait, slow, queue, delay]
      reservations:
        name: Bookings honoured
        department: Front of house
        description: getting the table that was booked
        seeds: [reservation, booking]
      problem_handling:
        name: Handling of complaints
        department: Management
        description: how complaints and mistakes are answered
        seeds: [complaint, manager, apology]
  ambience:
    name: Ambience
    criteria: [ambience, ambiance, atmosphere]
    leaves:
      atmosphere:
        name: Atmosphere and decor
        department: Management
        description: the atmosphere, decor and lighting
        seeds: [atmosphere, ambience, ambiance, decor, vibe, interior, lighting]
      noise:
        name: Noise
        department: Management
        description: noise and the loudness of music
        seeds: [noise, noisy, loud, music, quiet]
      seating:
        name: Seating
        department: Front of house
        description: the comfort and spacing of tables and seats
        seeds: [seat, seating, chair, booth, terrace, patio, cramped]
  cleanliness:
    name: Cleanliness
    criteria: [cleanliness, hygiene]
    leaves:
      room:
        name: Cleanliness
        department: Front of house
        description: clean or dirty tables, tableware, floors and toilets
        seeds: [clean, dirty, sticky, filthy]
      pests:
        name: Pests
        department: Management
        incident: true
        description: flies, cockroaches and mice
        seeds: [cockroach, roach, mouse, rat, insect]
  value:
    name: Value
    criteria: [value, price]
    leaves:
      price:
        name: Value for money
        department: Management
        description: prices, and whether the meal was worth them
        seeds: [price, value, expensive, overpriced, worth]
      billing:
        name: Billing errors
        department: Finance
        incident: true
        description: wrong or double charges
        seeds: [overcharge, refund]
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
