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
        issues:
          rude-staff: {name: Rude or unfriendly staff, action: Coach the team in courtesy}
          discrimination: {name: Customers feel discriminated against, action: "Investigate, and train staff in equal treatment"}
      service:
        name: Helpfulness of service
        department: Customer service
        description: service being helpful and competent, or careless
        seeds: [service, helpful, support]
        issues:
          unhelpful-staff: {name: Unhelpful or inattentive staff, action: Coach staff to offer help and own requests}
          slow-service: {name: Slow service or too few staff, action: Match staffing to busy hours}
          untrained-staff: {name: Wrong information or untrained staff, action: Brief and train the team}
          calls-unanswered: {name: Calls and messages unanswered, action: Set and track an answering time}
      problem_handling:
        name: Handling of complaints
        department: Customer service
        description: how complaints and problems are answered and fixed
        seeds: [complaint, manager, apology]
        issues:
          complaint-ignored: {name: Complaints ignored or brushed off, action: Give each complaint an owner and a reply}
          no-compensation: {name: No fair compensation offered, action: Let staff make amends on the spot}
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
        issues:
          billing-error: {name: Wrong or double charges, action: Check each bill before charging}
          refund-refused: {name: Refunds refused or not paid, action: Review and pay open refunds}
  facilities:
    name: Facilities
    criteria: [facilities, wifi, washrooms]
    leaves:
      wifi:
        name: Wi-Fi
        department: IT
        description: whether the internet connection works and is fast
        seeds: [wifi, wi-fi, internet]
        issues:
          wifi-unreliable: {name: Slow or unreliable Wi-Fi, action: Add access points and bandwidth}
          wifi-login: {name: Awkward Wi-Fi login, action: Simplify the login}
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
