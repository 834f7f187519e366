# A program built without the sanitisers cannot load libraries built with them.
foreach topic : ['examples', 'manual']
  test(
    topic,
    run_pytest,
    args: files('test_@0@.py'.format(topic)),
    env: pytest_env,
    suite: ['examples', 'unsanitised'],
    timeout: 600,
  )
endforeach
