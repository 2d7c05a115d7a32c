package terms

import (
	"strings"
	"sync"
)

func isStopWord(word string) bool { return stopWords()[word] }

var stopWords = sync.OnceValue(func() map[string]bool {
	const list = `a an the this that these those some any each both all such other
		i me my mine we us our ours you your yours he him his she her hers it its they them their theirs
		am is are was were be been being do does did doing done have has had having
		will would shall should can could may might must
		what which who whom whose when where why how
		and or but if then than so as because while not no nor
		of to in on at by for from with about into over after before during through between up out
		there here just very too also s t d m ll re ve don didn doesn isn`
	words := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		words[word] = true
	}
	return words
})

// irregular maps the forms that no stemmer reaches to their base. Forms that
// are common words in their own right, such as "left" and "rose", are left out.
var irregular = sync.OnceValue(func() map[string]string {
	const list = `become:became begin:began:begun break:broke:broken bring:brought build:built buy:bought
		catch:caught choose:chose:chosen come:came draw:drew:drawn drink:drank:drunk drive:drove:driven
		eat:ate:eaten fall:fell:fallen feed:fed feel:felt fight:fought find:found fly:flew:flown
		forget:forgot:forgotten freeze:froze:frozen get:got:gotten give:gave:given go:went:gone:goes
		grow:grew:grown hear:heard hide:hid:hidden hold:held keep:kept know:knew:known lead:led learn:learnt
		lend:lent lose:lost make:made mean:meant meet:met pay:paid ride:rode:ridden run:ran say:said
		see:saw:seen seek:sought sell:sold send:sent show:shown sing:sang:sung sit:sat sleep:slept
		speak:spoke:spoken spend:spent stand:stood steal:stole:stolen swim:swam take:took:taken
		teach:taught tell:told think:thought throw:threw:thrown understand:understood wake:woke
		wear:wore:worn win:won write:wrote:written
		child:children foot:feet index:indices man:men mouse:mice tooth:teeth woman:women`
	bases := map[string]string{}
	for group := range strings.FieldsSeq(list) {
		forms := strings.Split(group, ":")
		for _, form := range forms[1:] {
			bases[form] = forms[0]
		}
	}
	return bases
})
