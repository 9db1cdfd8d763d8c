"""The virtual box, which is also the phone page of a real one."""
