#!/bin/bash
# Times every schedule on 1, 2, 4 and so on up to all of the job's ranks:
#
#   sbatch mpi_jobs/scaling.sbatch data/satellite.csv [options of study scaling]
#
# The table goes to the log, the rows to scaling-JOBID.csv, and the result to scaling-JOBID.json. The
# nodes are not shared, since a neighbour would blur the times. Near the time limit, the study gives
# the rows that it has.
#
#SBATCH --job-name=scaling
#SBATCH --ntasks=32
#SBATCH --exclusive
#SBATCH --time=04:00:00
#SBATCH --signal=B:USR1@120
#SBATCH --output=%x-%j.log
exec mpirun "${SWARMSIFT:-build/swarmsift}" study scaling --seed 1 \
  --csv "scaling-$SLURM_JOB_ID.csv" --result "scaling-$SLURM_JOB_ID.json" "$@"
