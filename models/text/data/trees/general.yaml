# What customers of any service have opinions about. The format is in docs/training.md.
domain: general
areas:
  staff:
    name: Staff
    criteria: [service, staff, staff service, support]
    leaves:
      attitude:
        name: Staff attitude
        department: Customer service
        description: staff being friendly and polite, or rude and indifferent
        seeds: [staff, employee, agent, rude, friendly]
      service:
        name: Helpfulness of service
        department: Customer service
        description: service being helpful and competent, or careless
        seeds: [service, helpful, support]
      problem_handling:
        name: Handling of complaints
        department: Customer service
        description: how complaints and problems are answered and fixed
        seeds: [complaint, manager, apology]
      wait:
        name: Waiting and delays
        department: Operations
        description: waiting, queues and delays
        seeds: [wait, queue, delay, delivery]
  comfort:
    name: Comfort
    criteria: [comfort, seat comfort, ambience, atmosphere]
    leaves:
      seating:
        name: Seating and space
        department: Facilities
        description: the comfort and number of seats, and crowding
        seeds: [seat, seating, chair, sofa, legroom, crowded, overcrowded, cramped, spacious, space]
      surroundings:
        name: Surroundings
        department: Facilities
        description: decor, furniture, light, temperature and atmosphere
        seeds: [decor, furniture, atmosphere, ambience, lighting, temperature, window, dated]
      noise:
        name: Noise
        department: Facilities
        description: noise or quiet
        seeds: [noise, noisy, loud, quiet]
  cleanliness:
    name: Cleanliness
    criteria: [cleanliness, hygiene]
    leaves:
      room:
        name: Cleanliness
        department: Facilities
        description: the premises being clean or dirty
        seeds: [clean, dirty, filthy]
  food:
    name: Food and drink
    criteria: [food, catering, beverages, bar]
    leaves:
      restaurant:
        name: Food
        department: Catering
        description: the quality and choice of food
        seeds: [food, snack, meal, buffet, sandwich]
      bar:
        name: Drinks
        department: Catering
        description: the quality and choice of drinks
        seeds: [drink, bar, coffee, wine]
  value:
    name: Value
    criteria: [value, price]
    leaves:
      price:
        name: Value for money
        department: Pricing
        description: prices, and whether it was worth them
        seeds: [price, value, expensive, overpriced, worth]
      billing:
        name: Billing errors
        department: Finance
        description: wrong or double charges, and refunds not paid
        seeds: [overcharge, refund, invoice]
  facilities:
    name: Facilities
    criteria: [facilities, wifi, washrooms]
    leaves:
      wifi:
        name: Wi-Fi
        department: IT
        description: whether the internet connection works and is fast
        seeds: [wifi, wi-fi, internet]
      washrooms:
        name: Toilets and showers
        department: Facilities
        description: toilets, washrooms and showers
        seeds: [toilet, washroom, restroom, bathroom, shower]
      online:
        name: Website and app
        department: IT
        description: the website and the app
        seeds: [website, app]
