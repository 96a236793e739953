# A scripted peer of `decide` that answers at once: it drafts in round 1, and endorses in round 2.
cat >/dev/null
read -r turn <"$PLENUM_TURN"

text='## Recommendation\n\nUse A.\n\n## Reasoning\n\nA scripted reason.\n\n## Alternatives\n\nB costs more.\n'
case $turn in
  *'"kind":"synthesis"'*)
    printf '{"synthesis_reasoning":"Scripted.","synthesized_artifact":"%s","unresolved_disagreements":[]}' "$text" ;;
  *'"round":1,'*)
    printf '{"verdict":"REVISE","reasoning":"Scripted.","proposed_artifact":"%s","concerns":[]}' "$text" ;;
  *)
    printf '{"verdict":"CONVERGED","reasoning":"Scripted.","concerns":[]}' ;;
esac
