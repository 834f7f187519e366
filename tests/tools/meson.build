foreach name : ['npy', 'output-file']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [tool_dep, cmocka_dep]),
    suite: 'tools',
  )
endforeach
