"""For instructors: hand the course out, take submissions in, and write the gradebook."""
