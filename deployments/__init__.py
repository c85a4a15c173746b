"""From a chains file to work pools, schedules and deployments."""
