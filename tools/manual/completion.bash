# shellcheck shell=bash
# Completes any of gpucore's tools from its own --help, so that it is never out of date.

_gpucore_complete() {
  local tool=${COMP_WORDS[0]/#\~/$HOME} word=${COMP_WORDS[COMP_CWORD]}
  local previous=${COMP_WORDS[COMP_CWORD - 1]} help choices=
  # Bash makes "=" a word of its own.
  if [ "$word" = = ]; then
    word=
  elif [ "$previous" = = ]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  help=$("$tool" --help 2>/dev/null)
  if [[ $help == *Commands:* ]] && ((COMP_CWORD > 1)); then
    help=$("$tool" "${COMP_WORDS[1]}" --help 2>/dev/null)
  fi
  if [[ $previous == -d || $previous == --device ]]; then
    choices="$(gpucore-info --list 2>/dev/null | grep -oE '\b[a-z]+:[0-9]+') cuda opencl pocl gpu cpu"
  elif [[ $word == -* ]]; then
    choices="--help $(sed -nE 's/^  (-., )?(--[a-z0-9-]+).*/\2/p' <<<"$help" | grep -v '^--help')"
  elif [[ $help == *Commands:* ]]; then
    choices=$(sed -nE '/^Commands:/,/^$/s/^  ([a-z0-9-]+) .*/\1/p' <<<"$help")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# With no match, Bash completes file names.
complete -o default -F _gpucore_complete "${BASH_SOURCE[0]##*/}"
