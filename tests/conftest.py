import signal

# A shell starts background jobs deaf to Ctrl-C, and the tests that send it would then wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)
