# A group's chains, for `guestlens deploy` and `guestlens up`. docs/operations.md describes every key.
# Relative paths start from this file's folder.

defaults:                       # any key of a chain; each chain may set it again
  cron: "0 6 1 * *"             # 06:00 on the first of each month
  timezone: Europe/London
  window: 12 months             # to the day before the run
  out: reports                  # reports/<chain>/<date>/report.html

chains:
  Harbour Inns:
    sources: [exports/harbour]  # new files are ingested, and unchanged ones passed over
    columns:                    # only where `guestlens check` guesses wrong
      rating: score
      text: [comment, suggestion]
    reading:
      scale: 1-10
      date_order: day-first
    stars:
      Harbour Inn Leeds: 3
      Harbour Grand: 5

  Prairie Lodges:
    sources: ["s3://example-exports/prairie/*.csv.gz"]
    cron: "30 5 * * 1"          # Mondays
    timezone: America/Chicago
    window: 26 weeks
    methods: [opportunities, loyalty]
    settings:                   # anything that `guestlens settings` prints
      seed: 1

# Failures and new alerts are sent to this notification block, which you make in Prefect's UI.
# notify: custom-webhook/operations

# A text model to train on the GPU pool, where a workspace with none shouldn't start with the shipped one.
# training:
#   lessons: {labels: [labels.xlsx]}
#   settings: {fitting: {epochs: 3}}
