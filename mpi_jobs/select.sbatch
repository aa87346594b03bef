#!/bin/bash
# Selects features, and requeues itself until it is done:
#
#   sbatch mpi_jobs/select.sbatch data/satellite.csv [options of select]
#
# The report goes to the log, and the result to select-JOBID.json. SWARMSIFT names the program, if it
# is not build/swarmsift.
#
#SBATCH --job-name=select
#SBATCH --ntasks=32
#SBATCH --time=04:00:00
#SBATCH --signal=B:USR1@120
#SBATCH --requeue
#SBATCH --output=%x-%j.log
#SBATCH --open-mode=append
set -u
name=select-$SLURM_JOB_ID
recorded() { stat --format=%s "$name.checkpoint" 2> /dev/null || echo 0; }
before=$(recorded)

mpirun "${SWARMSIFT:-build/swarmsift}" select "$@" --checkpoint "$name.checkpoint" \
  --result "$name.json" &
launcher=$!

# Slurm warns this shell, and mpirun passes the signal on. It also interrupts `wait`.
warned=false
trap 'warned=true; kill -USR1 "$launcher"; echo "The time limit is near."' USR1
wait "$launcher"
status=$?
if $warned; then
  wait "$launcher"
  status=$?
fi

if ((status == 0)); then
  if ! $warned || ! grep -q '"stopped_early": true' "$name.json"; then exit 0; fi
fi
# A try that recorded nothing, as with bad input, would only fail again.
if (($(recorded) <= before)); then exit $((status == 0 ? 1 : status)); fi
scontrol requeue "$SLURM_JOB_ID"
